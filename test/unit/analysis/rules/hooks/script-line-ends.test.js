import assert from 'node:assert/strict';
import { executable } from '../../../../support/sandbox.js';
import { about, command, verdicts } from './fixtures.js';

describe('script-line-ends', () => {
  const { reports, accepts, fixes } = about('script-line-ends');

  it('reports CRLF after the #! line, and changes it', () => {
    const files = { ...command('⟦./a.js⟧'), 'a.js': executable('#!/usr/bin/env node\r\nrun();\r\n') };
    reports('error', /cannot start/, files);
    fixes(files, { 'a.js': '#!/usr/bin/env node\nrun();\n' });
  });

  it('is an error for a shell script only if the shell cannot parse it', () => {
    const { sandbox } = reports('error', /blocks every call/, {
      ...command('bash ⟦a.sh⟧'),
      'a.sh': 'if true; then\r\n  ls\r\nfi\r\n',
    });
    assert.ok(!verdicts(sandbox).includes('script-syntax: error'));
    reports('warning', /last word/, { ...command('bash ⟦a.sh⟧'), 'a.sh': 'ls\r\n' });
  });

  it('accepts CRLF where the interpreter does', () => {
    accepts({ ...command('node a.js'), 'a.js': '#!/usr/bin/env node\r\n' });
  });
});
