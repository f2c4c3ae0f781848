import { hook, on, prove } from './prove.js';

describe('stop-loop, on Claude Code', () => {
  it('a hook that always blocks', () =>
    prove('stop-loop', 'warning', {
      bad: on('Stop', hook('echo Again >&2; exit 2')),
      clean: on('Stop', hook(`grep -q '"stop_hook_active":true' && exit 0; echo Again >&2; exit 2`)),
      script: [],
      works: ({ requests }) => requests.length === 2,
    }));
});
