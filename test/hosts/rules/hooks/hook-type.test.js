import { hook, on, prove } from './prove.js';

describe('hook-type, on Claude Code', () => {
  it('a prompt at the start of a session', () =>
    prove('hook-type', 'error', {
      bad: on('SessionStart', { type: 'prompt', prompt: 'Ok?' }),
      clean: on('SessionStart', hook()),
      works: ({ stdout }) => !stdout.includes('not supported for SessionStart'),
    }));
});
