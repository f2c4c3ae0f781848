import { about, command, running as runningCode } from './fixtures.js';

const running = (code, files, line = 'node lib/a.cjs') => ({ ...command(line), 'lib/a.cjs': code, ...files });

describe('script-import', () => {
  const { reports, accepts } = about('script-import');

  it('names the line that loads a package or file which is not there', () => {
    reports(
      'error',
      /line 2 of lib\/a\.cjs loads left-pad/,
      running("require('fs');\nconst pad = ⟦require('left-pad')⟧;"),
    );
    reports('error', /loads \.\/gone/, running("⟦require('./gone')⟧.start();"));
    reports('error', /loads @a\/b\/c/, { ...command('node a.mjs'), 'a.mjs': "import ⟦'@a/b/c'⟧;" });
  });

  it('follows what the script loads', () => {
    reports(
      'error',
      /line 1 of lib\/b\.js/,
      running("require('./b');", { 'lib/b.js': "⟦require('./gone')⟧;" }),
    );
  });

  it('reports a module of the project that Python does not find, and no other', () => {
    const python = (code, files) => ({
      ...command('python3 lib/a.py'),
      'lib/a.py': code,
      'lib/b.py': '',
      ...files,
    });
    reports('error', /own folder/, python('from ⟦lib.b⟧ import c'));
    reports('error', /Leave out the dot/, python('from ⟦.b⟧ import c'));
    accepts(
      python('import b, yaml'),
      python('import os, sys\nsys.path.append(os.path.dirname(os.path.dirname(__file__)))\nimport lib.b'),
      python('try:\n    import lib.b\nexcept ImportError:\n    pass'),
      python('import lib.b', { 'pyproject.toml': '' }),
    );
  });

  it('says whether a shell goes on without a file that it sources', () => {
    const bash = (code) => ({ ...command('bash a.sh'), 'a.sh': code });
    reports('warning', /goes on without/, bash('⟦source "$(dirname "$PWD/a")/gone.sh"⟧'));
    reports('error', /cannot start/, bash('set -e\n⟦source "$CLAUDE_PROJECT_DIR/gone.sh"⟧'));
    accepts(bash('f="$CLAUDE_PROJECT_DIR/gone.sh"; [ -f "$f" ] && . "$f"; . "$f" || true'));
  });

  it('accepts what is there, and what may never be loaded', () => {
    accepts(
      running("require('node:fs'); require('./b'); require('pad/x');", {
        'lib/b.js': '',
        'node_modules/pad/x.js': '',
      }),
      running("require('own');", { 'package.json': { name: 'own' } }),
      running("try { require('pad'); } catch {}\nconst later = () => require('pad');"),
      running("if (process.env.CI) return;\nrequire('pad');"),
      running("require('pad');", {}, 'NODE_PATH=/opt/lib node lib/a.cjs'),
    );
  });

  it('reads the name in an import as a URL, to which Node adds no ending', () => {
    const importing = (name) => ({
      ...command('node a.mjs'),
      'a.mjs': `import '${name}';`,
      'b c.js': '',
    });
    reports('error', /with its ending/, { ...importing(''), 'a.mjs': "import ⟦'./b c'⟧;" });
    accepts(importing('./b c.js'), importing('./b%20c.js?fresh'));
  });

  it('reports a missing script that a script starts', () => {
    reports(
      'warning',
      /starts gone\.py, which is not there/,
      runningCode('sh', '⟦python3 "$(dirname "$0")/gone.py"⟧'),
    );
    accepts(
      runningCode('sh', '[ -f ./gone.py ] && python3 ./gone.py'),
      runningCode('sh', 'python3 /opt/other/tool.py'),
    );
  });
});
