import { DIR, MARK, prove, runs } from './prove.js';

describe('script-import, on Claude Code', () => {
  it('a package that is not installed', () =>
    prove('script-import', 'error', {
      bad: {
        ...runs(`node "${DIR}/a.cjs"`),
        'a.cjs': "require('pad');\nrequire('fs').writeFileSync(process.env.HOME + '/ran', '');\n",
      },
      clean: { 'node_modules/pad/index.js': '' },
    }));

  it('an import without its ending', () =>
    prove('script-import', 'error', {
      bad: {
        ...runs(`node "${DIR}/a.mjs"`),
        'a.mjs': "import './b';\n",
        'b.js': "require('fs').writeFileSync(process.env.HOME + '/ran', '');\n",
      },
      clean: { 'a.mjs': "import './b.js';\n" },
    }));

  it("a module of the project that is not on Python's path", () =>
    prove('script-import', 'error', {
      bad: { ...runs(`python3 "${DIR}/lib/a.py" && ${MARK}`), 'lib/a.py': 'import lib.b', 'lib/b.py': '' },
      clean: { 'lib/a.py': 'import b' },
    }));
});
