import assert from 'node:assert/strict';
import { applyFix, findingsIn } from '../../../../support/rules.js';
import { executable, Sandbox } from '../../../../support/sandbox.js';
import { about, command, SETTINGS } from './fixtures.js';

describe('program-missing', () => {
  const { reports, accepts } = about('program-missing');

  it('reports a program wherever it stands', () => {
    for (const line of ['⟦no-such⟧ a', 'cat | env A=1 ⟦no-such⟧', 'a=$(⟦no-such⟧)', '⟦/opt/no-such/node⟧ -v'])
      reports('error', /on this machine/, command(line));
    reports('error', /program alone/, command('⟦node a.js⟧', { args: [] }));
  });

  it('reports the interpreter of a script', () => {
    reports('error', /#! line of a names no-such/, {
      ...command('⟦./a⟧'),
      a: executable('#!/usr/bin/env -S no-such run\n'),
    });
  });

  it('accepts a program that is checked, optional, defined or found elsewhere', () => {
    const lines = [
      'command -v no-such && no-such',
      'no-such || true',
      'if [ "$A" ]; then no-such; fi',
      'f() { ls; }; f',
      'PATH="$A" no-such',
      '. ./env; no-such',
      'npx no-such',
      'cd /; export A=1; exit 0',
    ];
    accepts(...lines.map((line) => command(line)), {
      ...command('no-such'),
      '~/.claude/settings.json': { env: { PATH: '/opt/bin' } },
    });
  });

  it('offers python3 for python', () => {
    const sandbox = new Sandbox({ ...command('python -V'), '~/bin/python3': executable('#!') });
    sandbox.variables.PATH = sandbox.path('~/bin');
    applyFix(findingsIn(sandbox)[0].fixes[0]);
    assert.equal(sandbox.read(SETTINGS), command('python3 -V')[SETTINGS]);
  });

  it('reports a program once for a file', () => {
    const hooks = ['no-such a', 'no-such b', 'no-such c', 'nor-this'].map((line) => ({
      type: 'command',
      command: line,
    }));
    const findings = findingsIn(new Sandbox({ [SETTINGS]: { hooks: { Stop: [{ hooks }] } } }));
    assert.deepEqual(
      findings.map((finding) => finding.hooks.length),
      [3, 1],
    );
    assert.match(findings[0].message, /"no-such".*The same goes for 2 more hooks in this file/);
  });
});
