import { hook, MARK, on, prove, runs } from './prove.js';

describe('hook-type, on Claude Code', () => {
  it('a prompt at the start of a session', () =>
    prove('hook-type', 'error', {
      bad: on('SessionStart', { type: 'prompt', prompt: 'Ok?' }),
      clean: on('SessionStart', hook()),
      works: ({ stdout }) => !stdout.includes('not supported for SessionStart'),
    }));

  it('PowerShell, on a machine without it', () =>
    prove('hook-type', 'error', { bad: runs(MARK, { shell: 'powershell' }), clean: runs(MARK) }));
});
