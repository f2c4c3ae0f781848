import { MARK, prove, runsScript } from './prove.js';

describe('input-unread, on Claude Code', () => {
  const clean = runsScript(`[ -n "$(jq -r .cwd)" ] && ${MARK}`);

  it('input that is read twice', () =>
    prove('input-unread', 'warning', {
      bad: runsScript(`tool=$(jq -r .tool_name); [ -n "$(jq -r .cwd)" ] && ${MARK}`),
      clean,
    }));

  it('an argument', () =>
    prove('input-unread', 'warning', { bad: runsScript(`[ -n "$1" ] && ${MARK}`), clean }));
});
