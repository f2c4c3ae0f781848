import { MARK, prove, runsScript } from './prove.js';

describe('input-field, on Claude Code', () => {
  it('tool_result', () =>
    prove('input-field', 'warning', {
      bad: runsScript(`jq -e .tool_result > /dev/null && ${MARK}`, { event: 'PostToolUse' }),
    }));
});
