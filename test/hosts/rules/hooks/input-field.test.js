import { call } from '../../../support/model.js';
import { MARK, prove, runsScript } from './prove.js';

describe('input-field, on Claude Code', () => {
  it('tool_result', () =>
    prove('input-field', 'warning', {
      bad: runsScript(`jq -e .tool_result > /dev/null && ${MARK}`, { event: 'PostToolUse' }),
    }));

  it('a call on an event that is about none', () => {
    const reading = (field) =>
      runsScript(`jq -e .${field} > /dev/null && ${MARK}; echo "$HOME"`, { event: 'WorktreeCreate' });
    return prove('input-field', 'warning', {
      bad: reading('tool_input'),
      clean: reading('name'),
      script: [call('EnterWorktree', { name: 'a' })],
    });
  });
});
