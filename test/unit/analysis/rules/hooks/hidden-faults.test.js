import assert from 'node:assert/strict';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { command, running } from './fixtures.js';

const rulesIn = (files) =>
  findingsIn(new Sandbox(files))
    .flatMap(({ rule, inScript }) => (inScript ? rule : []))
    .sort();

describe('a fault behind another', () => {
  const refusal = '{ echo Blocked >&2; exit 1; }';
  const onEdit = { matcher: 'Edit' };

  it('is reported behind an argument that is not given', () => {
    const code = `file=$1; [ -z "$file" ] && exit 0; [[ $file == src/* ]] && ${refusal}`;
    assert.deepEqual(rulesIn(running('sh', code, onEdit)), [
      'hook-cannot-block',
      'input-unread',
      'input-value',
    ]);
  });

  it('is reported behind a variable that is not set, whether that is to hold the event or the call', () => {
    const reading = (filter) => running('sh', `jq ${filter} <<< "$TOOL_INPUT" >> log`, onEdit);
    assert.deepEqual(rulesIn(reading('.path')), ['input-field', 'variable-unset']);
    for (const filter of ['.file_path', '.tool_input.file_path'])
      assert.deepEqual(rulesIn(reading(filter)), ['variable-unset']);
  });

  it('is reported behind the wrong name of a tool', () => {
    const code = `[ "$(jq -r .tool_name)" = edit_file ] && ${refusal}`;
    assert.deepEqual(rulesIn(running('sh', code, onEdit)), ['hook-cannot-block', 'input-value']);
  });

  it("is reported behind a path on the author's machine, or one that only a run would tell", () => {
    for (const folder of ['/Users/me/app', '$(./root)'])
      assert.deepEqual(
        rulesIn({ ...command(`bash "${folder}/.claude/hooks/h.sh"`), '.claude/hooks/h.sh': refusal }),
        ['hook-cannot-block'],
      );
  });
});
