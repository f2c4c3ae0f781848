import { about, command } from './fixtures.js';

const running = (code, files, line = 'node lib/a.cjs') => ({ ...command(line), 'lib/a.cjs': code, ...files });

describe('script-import', () => {
  const { reports, accepts } = about('script-import');

  it('names the line that loads a package or file which is not there', () => {
    reports(
      'error',
      /line 2 of lib\/a\.cjs loads left-pad/,
      running("require('fs');\nconst pad = require('left-pad');", {}, 'node ⟦lib/a.cjs⟧'),
    );
    reports('error', /loads \.\/gone/, running("require('./gone').start();", {}, 'node ⟦lib/a.cjs⟧'));
    reports('error', /loads @a\/b\/c/, { ...command('node ⟦a.mjs⟧'), 'a.mjs': "import '@a/b/c';" });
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
    const importing = (name, line = 'node a.mjs') => ({
      ...command(line),
      'a.mjs': `import '${name}';`,
      'b c.js': '',
    });
    reports('error', /with its ending/, importing('./b c', 'node ⟦a.mjs⟧'));
    accepts(importing('./b c.js'), importing('./b%20c.js?fresh'));
  });
});
