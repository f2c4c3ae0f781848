import { call } from '../../../support/model.js';
import { hook, on, prove } from './prove.js';

describe('stop-loop, on Claude Code', () => {
  it('a hook that always blocks', () =>
    prove('stop-loop', 'warning', {
      bad: on('Stop', hook('echo Again >&2; exit 2')),
      clean: on('Stop', hook(`grep -q '"stop_hook_active":true' && exit 0; echo Again >&2; exit 2`)),
      script: [],
      works: ({ requests }) => requests.length === 2,
    }));

  it('context for a subagent that stops', () => {
    const answer = { hookSpecificOutput: { hookEventName: 'SubagentStop', additionalContext: 'Again' } };
    const count = 'echo >> "$HOME/stops"';
    const say = `echo '${JSON.stringify(answer)}'`;
    return prove('stop-loop', 'warning', {
      bad: on('SubagentStop', hook(`${count}; ${say}`)),
      clean: on('SubagentStop', hook(`${count}; jq -e .stop_hook_active > /dev/null || ${say}`)),
      script: [call('Agent', { description: 'Look', prompt: 'Look.', run_in_background: false })],
      works: ({ sandbox }) => sandbox.read('~/stops').length === 2,
    });
  });
});
