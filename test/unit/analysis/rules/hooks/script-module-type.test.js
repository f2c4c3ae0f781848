import assert from 'node:assert/strict';
import { about, command } from './fixtures.js';

const inPackage = (type, code, line = 'node lib/a.js') => ({
  ...command(line),
  'package.json': { type },
  'lib/a.js': code,
});
const MARKED = 'node ⟦lib/a.js⟧';

describe('script-module-type', () => {
  const { reports, accepts, fixes } = about('script-module-type');

  it('renames CommonJS in a package of modules', () => {
    const code = "const fs = require('fs');\nif (require.main === module) run();\n";
    reports('error', /"type": "module".*line 1 uses require/, inPackage('module', code, MARKED));
    fixes(inPackage('module', code, MARKED), { ...command('node lib/a.cjs'), 'lib/a.cjs': code });
  });

  it('renames a module in a package of CommonJS', () => {
    fixes(inPackage('commonjs', "import 'fs';", MARKED), command('node lib/a.mjs'));
  });

  it('does not rename a script that mixes the two', () => {
    const { findings } = reports(
      'error',
      /createRequire/,
      inPackage('module', "import 'fs';\nconst a = join(__dirname, 'a');", MARKED),
    );
    assert.deepEqual(findings[0].fixes, []);
  });

  it('accepts a module that has its own require, or may never reach it', () => {
    const sound = [
      "const require = createRequire(import.meta.url);\nrequire('fs');",
      "import { a, require, b } from 'x';\nrequire('fs');",
      "try { require('fs'); } catch {}",
      "const load = () => require('fs');",
      "// require('fs')\nconsole.log('require(1)', a.require(1));",
    ];
    accepts(...sound.map((code) => inPackage('module', code)));
  });

  it('goes by the nearest package', () => {
    accepts({ ...inPackage('module', "require('fs');"), 'lib/package.json': {} });
  });
});
