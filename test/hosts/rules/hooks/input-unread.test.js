import { MARK, prove, runs, runsScript } from './prove.js';

describe('input-unread, on Claude Code', () => {
  const clean = runsScript(`[ -n "$(jq -r .cwd)" ] && ${MARK}`);

  it('input that is read twice', () =>
    prove('input-unread', 'warning', {
      bad: runsScript(`tool=$(jq -r .tool_name); [ -n "$(jq -r .cwd)" ] && ${MARK}`),
      clean,
    }));

  it('an argument', () =>
    prove('input-unread', 'warning', { bad: runsScript(`[ -n "$1" ] && ${MARK}`), clean }));

  it('a template', () =>
    prove('input-unread', 'warning', {
      bad: runs(`test "{{tool_input.command}}" = true && ${MARK}`),
      clean: runs(`test "$(jq -r .tool_input.command)" = true && ${MARK}`),
    }));
});
