import assert from 'node:assert/strict';
import { LogReader } from '../../../src/sessions/activity/log-reader.ts';
import { isCall, turnsOf } from '../../../src/sessions/activity/turns.ts';
import { callOf, entry, HISTORY, linesOf, logOf, runLine } from '../../support/entries.js';
import { Sandbox } from '../../support/sandbox.js';

const call = (time, id, payload) => entry('PreToolUse', time, { calls: [callOf(id)], ...payload });
const limit = (time, turn) => entry('StopFailure', time, { cause: 'rate_limit', turn });
const sandboxOf = (entries, history = '') =>
  new Sandbox({ [logOf('s')]: linesOf(entries), [HISTORY]: history });

/** Each turn as its calls' ids and its marks' kinds. */
function outline(entries, history) {
  const { calls, marks } = new LogReader(sandboxOf(entries, history).project, 'claude-s').readRecording();
  return turnsOf(calls, marks).map(({ items }) =>
    items.map((item) => (isCall(item) ? item.id : item.kind)).join(' '),
  );
}

describe("a session's turns and marks", () => {
  const [ONE, TWO] = [{ turn: '1' }, { turn: '2' }];
  const task = (id) => ({ task: { id, title: id } });
  const CASES = [
    ["go by the host's ids", [call(0, 'a', ONE), call(1, 'b', ONE), call(2, 'c', TWO)], ['a b', 'c']],
    [
      'go on when a hook sends the agent back to work',
      [call(0, 'a', ONE), entry('Stop', 1, ONE), call(2, 'b', ONE)],
      ['a b'],
    ],
    [
      'end at a stop where there are no ids',
      [call(0, 'a'), call(1, 'b'), entry('Stop', 2), call(3, 'c')],
      ['a b', 'c'],
    ],
    [
      'leave out a prompt that led to nothing',
      [call(0, 'a', ONE), entry('Stop', 1, ONE), entry('Stop', 2, TWO)],
      ['a'],
    ],
    [
      'take in a subagent that has turns of its own',
      [call(0, 'a', ONE), call(1, 'b', { ...TWO, agent: { id: 'x', type: 'y' } }), call(2, 'c', ONE)],
      ['a b c'],
    ],
    ['show a failure once', [call(0, 'a', ONE), limit(1, '1'), limit(900, '1')], ['a rate_limit']],
    ['show a failure once where there are no ids', [call(0, 'a'), limit(1), limit(900)], ['a rate_limit']],
    ['show a failure once that the end of the session repeats', [limit(1, '1'), limit(9e6)], ['rate_limit']],
    ['show a failure of each prompt', [limit(1, '1'), limit(2, '2')], ['rate_limit', 'rate_limit']],
    [
      'show a second failure, hours later, where there are no ids',
      [limit(1), limit(9e6)],
      ['rate_limit', 'rate_limit'],
    ],
    [
      'show each compaction once',
      [
        entry('PreCompact', 0, { cause: 'auto' }),
        entry('SessionStart', 99_000, { cause: 'compact' }),
        call(99_001, 'a'),
        entry('SessionStart', 99_002, { cause: 'compact' }),
      ],
      ['compaction a compaction'],
    ],
    [
      'begin anew when the session resumes',
      [
        entry('SessionStart', 0, { cause: 'startup' }),
        call(1, 'a', ONE),
        entry('SessionEnd', 2),
        entry('SessionStart', 9e6, { cause: 'resume' }),
        call(9e6 + 1, 'b', TWO),
      ],
      ['a', 'resume b'],
    ],
    [
      'show where each task begins',
      [call(0, 'a', task('x')), call(1, 'b', task('x')), entry('Stop', 2), call(3, 'c', task('y'))],
      ['task a b', 'task c'],
    ],
  ];
  for (const [story, entries, expected] of CASES)
    it(story, () => assert.deepEqual(outline(entries), expected));

  describe('from the workflow', () => {
    const session = [
      call(100, 'a'),
      entry('SessionEnd', 200),
      entry('SessionStart', 300),
      call(400, 'b'),
      entry('SessionEnd', 500),
    ];
    const hooksIn = (reader) =>
      reader.takeMarks().flatMap(({ kind, title }) => (kind === 'workflow' ? title.split(' ')[1] : []));
    const opened = (sandbox) => {
      const reader = new LogReader(sandbox.project, 'claude-s');
      reader.read();
      return reader;
    };

    it('are the runs of this session, and those of none while it was open', () => {
      const history = [
        ...[50, 150, 250, 350, 550].map((time) => runLine(time, { hook: `at-${time}` })),
        runLine(360, { hook: 'other', session: 'codex-t' }),
        '{"time":\nnull\n\n',
        runLine(600, { hook: 'own', session: 'claude-s' }),
      ];
      const saved = `\ufeff${history.join('')}`.replaceAll('\n', '\r\n');
      assert.deepEqual(hooksIn(opened(sandboxOf(session, saved))), ['at-150', 'at-350', 'own']);
    });

    it('stay, and are not doubled, when the history is cut', () => {
      const [first, second, third] = ['first', 'second', 'third'].map((hook, index) =>
        runLine(110 + index, { hook }),
      );
      const sandbox = sandboxOf(session, first + second);
      const reader = opened(sandbox);
      assert.deepEqual(hooksIn(reader), ['first', 'second']);
      sandbox.write({ [HISTORY]: second + third });
      assert.deepEqual(hooksIn(reader), ['first', 'second', 'third']);
      assert.equal(reader.takeMarks(), undefined);
    });
  });
});
