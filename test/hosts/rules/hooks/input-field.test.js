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

  it("the role of a transcript's record", () => {
    // The transcript is written a moment after the event.
    const reading = (field) =>
      runsScript(
        `file=$(jq -r .transcript_path)\nuntil grep -qs '"role"' "$file"; do sleep 0.1; done\n[ -n "$(jq '${field} // empty' "$file")" ] && ${MARK}`,
        { event: 'Stop' },
      );
    return prove('input-field', 'warning', { bad: reading('.role'), clean: reading('.message.role') });
  });
});
