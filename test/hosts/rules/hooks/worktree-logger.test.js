import { toolResults } from '../../../support/claude.js';
import { call } from '../../../support/model.js';
import { hook, on, prove } from './prove.js';

describe('worktree-logger, on Claude Code', () => {
  it('a logger', () =>
    prove('worktree-logger', 'error', {
      bad: { ...on('WorktreeCreate', hook('cat >> "$HOME/log"')), README: 'Text.' },
      clean: on('WorktreeRemove', hook('cat >> "$HOME/log"')),
      prepare(sandbox) {
        sandbox.git('init');
        sandbox.git('add', 'README');
        sandbox.git('commit', '-m', 'Start');
      },
      script: [call('EnterWorktree', { name: 'a' })],
      works: (run) => !toolResults(run)[0].is_error,
    }));
});
