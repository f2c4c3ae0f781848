import { bash } from '../../../support/model.js';
import { hook, MARK, on, prove, ran, runs, SETTINGS } from './prove.js';

describe('hook-key, on Claude Code', () => {
  it('a matcher on the handler', () =>
    prove('hook-key', 'warning', {
      bad: runs(MARK, { matcher: 'Edit' }),
      clean: on('PreToolUse', hook(), 'Edit'),
      works: (run) => !ran(run),
    }));

  it('once, in the settings', () =>
    prove('hook-key', 'warning', {
      bad: runs('printf x >> "$HOME/ran"', { once: true }),
      clean: on('SessionStart', hook('printf x >> "$HOME/ran"')),
      script: [bash('true'), bash('true')],
      works: ({ sandbox }) => sandbox.read('~/ran') === 'x',
    }));

  it('a misspelt matcher', () =>
    prove('hook-key', 'warning', {
      bad: { [SETTINGS]: { hooks: { PreToolUse: [{ matchers: 'Edit', hooks: [hook()] }] } } },
      works: (run) => !ran(run),
    }));
});
