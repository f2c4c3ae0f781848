import { executable } from '../../../../support/sandbox.js';
import { about, command } from './fixtures.js';

describe('script-shebang', () => {
  const { reports, accepts, fixes } = about('script-shebang');

  it('adds the line, or moves it to the top', () => {
    fixes(
      { ...command('⟦./a.py⟧'), 'a.py': executable('pass\n') },
      { 'a.py': '#!/usr/bin/env python3\npass\n' },
    );
    fixes(
      { ...command('⟦./a.js⟧'), 'a.js': executable('\n#!/usr/bin/env node\n') },
      { 'a.js': '#!/usr/bin/env node\n' },
    );
  });

  it('reports a byte order mark before it', () => {
    reports('error', /byte order mark/, {
      ...command('⟦./a.js⟧'),
      'a.js': executable('\ufeff#!/usr/bin/env node\n'),
    });
  });

  it('lets a shell script do without one only where there is a shell', () => {
    accepts(
      { ...command('./a.sh'), 'a.sh': executable('true\n') },
      { ...command('./a', { args: [] }), a: executable('\x7fELF\0') },
    );
    reports('error', /cannot be started/, {
      ...command('⟦./a.sh⟧', { args: [] }),
      'a.sh': executable('true\n'),
    });
  });
});
