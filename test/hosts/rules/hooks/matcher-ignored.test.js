import { hook, on, prove, ran } from './prove.js';

describe('matcher-ignored, on Claude Code', () => {
  for (const event of ['Stop', 'UserPromptSubmit', 'PostToolBatch'])
    it(event, () =>
      prove('matcher-ignored', 'warning', {
        bad: on(event, hook(), 'Edit'),
        clean: on('PreToolUse', hook(), 'Edit'),
        works: (run) => !ran(run),
      }),
    );
});
