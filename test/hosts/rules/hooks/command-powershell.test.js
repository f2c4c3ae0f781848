// POWERSHELL must name a PowerShell for the host to start.
import { executable } from '../../../support/sandbox.js';
import { prove, runs } from './prove.js';

const CASES = {
  'a path in quotes': '"$env:CLAUDE_PROJECT_DIR/mark.ps1"',
  'a variable without env:': '& "$CLAUDE_PROJECT_DIR/mark.ps1"',
};

describe('command-powershell, on Claude Code', () => {
  for (const [name, command] of process.env.POWERSHELL ? Object.entries(CASES) : [])
    it(name, () =>
      prove('command-powershell', 'warning', {
        bad: {
          ...runs(command, { shell: 'powershell' }),
          'mark.ps1': 'New-Item "$env:HOME/ran"',
          '~/bin/pwsh': executable(`#!/bin/sh\nexec '${process.env.POWERSHELL}' "$@"\n`),
        },
        prepare: (sandbox) => (sandbox.variables.PATH += `:${sandbox.path('~/bin')}`),
      }),
    );
});
