import { hook, on, prove } from './prove.js';

describe('output-unread, on Claude Code', () => {
  it('plain text after a call', () =>
    prove('output-unread', 'warning', {
      bad: on('PostToolUse', hook('echo Remember the zebra')),
      clean: on(
        'PostToolUse',
        hook(
          `echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "Remember the zebra"}}'`,
        ),
      ),
      works: ({ requests }) => JSON.stringify(requests).includes('zebra'),
    }));
});
