// Compiling its bundle is half of what a hook adds to Node's start, and Node 20 keeps no compiled code by itself.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';

/** Rewrites a CommonJS bundle so that V8's code for it is kept in `../compiled`, which only the runtime has. */
export function withCodeCache(path) {
  const code = `(function(module,exports,require,__filename,__dirname){${readFileSync(path, 'utf8')}\n})`;
  const digest = createHash('sha1').update(code).digest('hex').slice(0, 12);
  writeFileSync(
    path,
    `const fs = require('node:fs');
// V8 keeps only the functions that have run, and each script calls others.
const user = require('node:path').basename(process.argv[1] ?? '');
const cache = \`\${__dirname}/../compiled/${digest}-\${user}-\${process.versions.v8}-\${process.arch}\`;
let cachedData;
try {
  cachedData = fs.readFileSync(cache);
} catch {}
const script = new (require('node:vm').Script)(${JSON.stringify(code)}, { filename: __filename, cachedData });
if (!cachedData && !process.env.TACKLE_DRY_RUN) {
  process.once('exit', () => {
    try {
      fs.writeFileSync(\`\${cache}.\${process.pid}\`, script.createCachedData());
      fs.renameSync(\`\${cache}.\${process.pid}\`, cache);
    } catch {}
  });
}
script.runInThisContext()(module, exports, require, __filename, __dirname);
`,
  );
}
