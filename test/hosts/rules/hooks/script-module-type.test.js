import { DIR, prove, runs } from './prove.js';

const inPackage = (type, load) => ({
  ...runs(`node "${DIR}/a.js"`),
  'package.json': { type },
  'a.js': `${load};\nfs.writeFileSync(process.env.HOME + '/ran', '');\n`,
});

describe('script-module-type, on Claude Code', () => {
  it('require in a module', () =>
    prove('script-module-type', 'error', { bad: inPackage('module', "const fs = require('fs')") }));

  it('import in CommonJS', () =>
    prove('script-module-type', 'error', { bad: inPackage('commonjs', "import fs from 'fs'") }));
});
