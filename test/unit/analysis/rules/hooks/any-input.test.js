import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Disk } from '../../../../../src/platform/disk.ts';
import { parseJson } from '../../../../../src/formats/json.ts';
import { applyEdits } from '../../../../../src/platform/text.ts';
import { scan } from '../../../../../src/analysis/inventory/scan.ts';
import { holds } from '../../../../support/properties.js';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { command, DIR, SETTINGS } from './fixtures.js';

const oddity = fc.constantFrom(null, 0, 5000, true, '', '5', 'bash', 'Bash(a)', '(', [], {}, ['a'], [{}]);
const mostly = (usual) => fc.oneof({ weight: 4, arbitrary: usual }, oddity);
const some = (keys) => fc.record(keys, { requiredKeys: [] });
const list = (item) => mostly(fc.array(mostly(item), { maxLength: 3 }));

const line = fc.constantFrom('sh a.sh', './a.sh', `node ${DIR}/b.js`, 'echo "', '[[ $TOOL_NAME ]]', 'exit 2');
const handler = some({
  type: mostly(fc.constant('command')),
  command: mostly(line),
  timeout: oddity,
  if: oddity,
  args: oddity,
  async: oddity,
});
const entries = list(fc.oneof(some({ matcher: oddity, hooks: list(handler) }), handler));
const table = some({ PreToolUse: entries, Stop: entries, stop: entries, constructor: entries });
const settings = some({ hooks: mostly(table), Stop: entries, model: oddity });

describe('the hook rules', () => {
  it('report within any settings file, and their fixes leave it JSON', () => {
    const sandbox = new Sandbox({ 'a.sh': 'ls' });
    holds(settings, (value) => {
      sandbox.write({ [SETTINGS]: value });
      for (const { span, file, fixes = [] } of findingsIn(sandbox)) {
        const { path, text } = file.source;
        assert.ok(span.start < span.end && span.end <= text.length);
        for (const { edits } of fixes
          .flatMap(({ changes }) => changes)
          .filter((change) => change.path === path))
          assert.equal(parseJson(applyEdits(text, edits)).problem, undefined);
      }
    });
  });

  it("see the script that does a hook's work, and where the file names it", () => {
    const sandbox = new Sandbox(command(`. ./env.sh && node "${DIR}/a.js"`));
    const [{ source, hooks }] = scan({
      project: sandbox.project,
      environment: sandbox.environment,
      disk: new Disk(),
    }).files;
    const { start, end } = hooks[0].launches[1].scriptSpan;
    assert.equal(hooks[0].script, sandbox.path('a.js'));
    assert.equal(source.text.slice(start, end), `\\"${DIR}/a.js\\"`);
  });
});
