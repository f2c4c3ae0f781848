// Compiling its bundle is half of what a hook or a command adds to Node's start, and Node 20 keeps no compiled code by itself.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const DIGEST_LENGTH = 12;
/** The first runs after an install take unusual paths, so several add to a cache. Its first byte counts them. */
const WARM_UP_RUNS = 4;

/** Rewrites a hook's bundle so that V8's code for it is kept. */
export function withCodeCache(path) {
  const code = wrapped(readFileSync(path, 'utf8'));
  const user = "require('node:path').basename(process.argv[1] ?? '')";
  writeFileSync(path, loader(JSON.stringify(code), user));
}

/** The same for the command. Its code is so long that it is quicker to read from a file of its own. */
export function withCodeCacheAt(path, codePath) {
  const [, shebang, source] = /^(#!.*)([^]*)/.exec(readFileSync(path, 'utf8'));
  const code = wrapped(source);
  writeFileSync(join(dirname(path), codePath), code);
  const user = "!process.argv.includes('--help') && /^[a-z]*/.exec(process.argv[2] ?? '')[0]";
  const reading = `fs.readFileSync(\`\${__dirname}/${codePath}\`, 'utf8')`;
  writeFileSync(path, `${shebang}\n// Build ${code.slice(-DIGEST_LENGTH)}\n${loader(reading, user)}`);
}

/** It ends in its own digest, so that no cache is ever used with other code. */
function wrapped(source) {
  const digest = createHash('sha1').update(source).digest('hex').slice(0, DIGEST_LENGTH);
  return `(function(module,exports,require,__filename,__dirname){${source}\n})//${digest}`;
}

/** V8 keeps only the functions that have run, so each script or command has a cache of its own, in `../compiled`. */
function loader(code, user) {
  return `const fs = require('node:fs');
const code = ${code};
const user = ${user};
const folder = \`\${__dirname}/../compiled\`;
const cache = \`\${folder}/\${code.slice(-${DIGEST_LENGTH})}-\${user}-\${process.versions.v8}-\${process.arch}\`;
let kept;
try {
  kept = fs.readFileSync(cache);
} catch {}
// V8 copies data that is not aligned.
const [runs, cachedData] = [kept?.[0] ?? 0, kept?.subarray(8)];
const script = new (require('node:vm').Script)(code, { filename: __filename, cachedData });
if (runs < ${WARM_UP_RUNS} && user && !process.env.TACKLE_DRY_RUN) {
  process.once('exit', () => {
    try {
      if (!fs.existsSync(folder)) fs.mkdirSync(folder);
      // Without the right to write, this fails before the work is done.
      const file = fs.openSync(\`\${cache}.\${process.pid}\`, 'w');
      fs.writeFileSync(file, Buffer.concat([Buffer.alloc(8, runs + 1), script.createCachedData()]));
      fs.closeSync(file);
      fs.renameSync(\`\${cache}.\${process.pid}\`, cache);
    } catch {}
  });
}
script.runInThisContext()(module, exports, require, __filename, __dirname);
`;
}
