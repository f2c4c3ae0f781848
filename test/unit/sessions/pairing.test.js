import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Pairing } from '../../../src/sessions/activity/pairing.ts';
import { callOf, entry } from '../../support/entries.js';
import { holds } from '../../support/properties.js';

const READER = { agent: { id: 'a1', type: 'reader' } };

/** The steps by id, as a page holds them after each entry has come on its own. */
function stepsOf(entries, isGone = () => false) {
  const pairing = new Pairing(isGone);
  const steps = {};
  for (const each of entries) {
    pairing.add(each);
    // A key tells where in the log a call came first.
    for (const step of pairing.takeChanges()) steps[step.id] = { ...step, key: undefined };
  }
  return steps;
}

const start = (time, id, payload, tool) =>
  entry('PreToolUse', time, { calls: [callOf(id, tool && { tool })], ...payload });
const end = (time, id, outcome, durationMs) =>
  entry('PostToolUse', time, { calls: [callOf(id, { outcome, durationMs })] });
const batch = (time, id, outcome) => entry('PostToolBatch', time, { calls: [callOf(id, { outcome })] });
const verdict = (time, id, outcome, exitCode) =>
  entry('PostToolBatch', time, { calls: [callOf(id, { outcome, exitCode, isVerdict: true })] });

describe('Pairing', () => {
  const STATUSES = [
    ['running', 'has only started', [start(0, 'a')]],
    ['ok', 'succeeded', [start(0, 'a'), end(9, 'a', 'ok'), batch(10, 'a')]],
    ['ok', 'succeeded, though its start was never recorded', [end(9, 'a', 'ok')]],
    ['ok', 'ended after the turn did', [start(0, 'a'), entry('Stop', 5), end(9, 'a', 'ok')]],
    ['failed', 'failed', [start(0, 'a'), end(9, 'a', 'failed')]],
    ['failed', 'had its input rejected', [batch(0, 'a', 'failed')]],
    [undefined, 'only a batch lists, as when the user has edited it out of the log', [batch(0, 'a')]],
    ['unfinished', 'was denied', [start(0, 'a'), batch(9, 'a')]],
    ['unfinished', 'was interrupted', [start(0, 'a'), entry('Interrupt', 9)]],
    ['unfinished', 'outlasted its turn', [start(0, 'a'), entry('Stop', 9)]],
    ['unfinished', 'outlasted its session', [start(0, 'a', READER), entry('SessionEnd', 9)]],
    [
      'unfinished',
      'was open when the session resumed',
      [start(0, 'a'), entry('SessionStart', 9, { cause: 'resume' })],
    ],
    [
      'unfinished',
      'belongs to an earlier prompt',
      [start(0, 'a', { turn: '1' }), start(9, 'b', { turn: '2' })],
    ],
    ['unfinished', 'outlasted its subagent', [start(0, 'a', READER), entry('SubagentStop', 9, READER)]],
    [
      'unfinished',
      'is of an interrupted subagent',
      [start(0, 'b', {}, 'Agent'), start(1, 'a', READER), entry('Interrupt', 9)],
    ],
    [
      'running',
      'is of a background subagent',
      [start(0, 'a', READER), entry('Stop', 8), entry('Interrupt', 9)],
    ],
    [
      'running',
      'goes on through a compaction',
      [start(0, 'a', READER), entry('SessionStart', 9, { cause: 'compact' })],
    ],
    ['running', 'began after the last stop', [entry('Stop', 0), start(9, 'a')]],
    ['unfinished', 'met a rate limit', [start(0, 'a'), entry('StopFailure', 9, { cause: 'rate_limit' })]],
    ['running', 'ended with no word of how', [start(0, 'a'), end(5, 'a')]],
    ['unfinished', 'had no word of how it ended by the stop', [start(0, 'a'), end(5, 'a'), entry('Stop', 9)]],
    ['ok', 'was judged later', [start(0, 'a'), end(5, 'a'), entry('Stop', 8), verdict(9, 'a', 'ok')]],
    ['failed', 'was judged without an end', [start(0, 'a'), verdict(9, 'a', 'failed')]],
    ['ok', 'was judged twice', [start(0, 'a'), verdict(9, 'a', 'ok'), verdict(5, 'a', 'unfinished')]],
    [undefined, 'only a verdict names', [verdict(9, 'a', 'failed')]],
  ];
  for (const [status, story, entries] of STATUSES) {
    it(`says ${status ?? 'nothing'} of a call that ${story}`, () =>
      assert.equal(stepsOf(entries).a?.status, status));
  }

  it('says interrupted of a call whose host was killed amid its turn, even once the session is resumed', () => {
    const [killed, next] = [7, 8].map((pid) => ({ hostProcess: { pid, space: 'here' } }));
    const after = (...entries) =>
      stepsOf([start(0, 'a', killed), ...entries], ({ pid }) => pid === 7).a.status;
    assert.equal(after(), 'interrupted');
    assert.equal(after(entry('SessionStart', 5, next), entry('Stop', 6, next)), 'interrupted');
    assert.equal(after(entry('Stop', 5, killed)), 'unfinished');
  });

  it('takes outcome and exit code from a verdict, and nothing else', () => {
    const ran = entry('PreToolUse', 1, { calls: [callOf('a', { summary: 'npm test' })] });
    const { a } = stepsOf([verdict(9, 'a', 'failed', 2), ran, end(5, 'a', 'ok')]);
    assert.deepEqual([a.status, a.exitCode, a.summary, a.durationMs], ['failed', 2, 'npm test', 4]);
  });

  describe('of calls without ids', () => {
    const said = (event, time, summary, outcome) =>
      entry(event, time, { calls: [callOf('', { summary, outcome })] });
    const outline = (entries) =>
      Object.values(stepsOf(entries)).map((step) => [step.status, step.durationMs]);

    it('gives each end to its own start, among blocked and parallel calls', () => {
      const call = fc.record({
        summary: fc.constantFrom('a', 'b', 'c'),
        outcome: fc.constantFrom('ok', 'failed', undefined),
      });
      const batches = fc.array(fc.uniqueArray(call, { selector: ({ summary }) => summary }), {
        maxLength: 5,
      });
      holds(batches, (all) => {
        const entries = all.flatMap((calls, index) => [
          ...calls.map(({ summary }) => said('PreToolUse', index * 10, summary)),
          ...calls.flatMap(({ summary, outcome }) =>
            outcome ? said('PostToolUse', index * 10 + 3, summary, outcome) : [],
          ),
        ]);
        assert.deepEqual(
          outline([...entries, entry('Stop', 99)]),
          all.flat().map(({ outcome }) => (outcome ? [outcome, 3] : ['unfinished', null])),
        );
      });
    });

    it('pairs a command whose outline changed while it ran', () =>
      assert.deepEqual(
        outline([said('PreToolUse', 0, 'touch …'), said('PostToolUse', 4, 'touch a.js', 'ok')]),
        [['ok', 4]],
      ));

    it('pairs nothing across the end of a turn', () =>
      assert.deepEqual(
        outline([said('PreToolUse', 0, 'a'), entry('Stop', 1), said('PostToolUse', 4, 'a', 'ok')]),
        [
          ['unfinished', null],
          ['ok', null],
        ],
      ));
  });

  it("takes the host's duration, else the time between the hooks", () => {
    const { a, b } = stepsOf([start(0, 'a'), end(90, 'a', 'ok', 7), start(100, 'b'), end(130, 'b', 'ok')]);
    assert.deepEqual([a.durationMs, b.durationMs], [7, 30]);
  });

  it('gives the same steps whatever the order of the entries, and however often they repeat', () => {
    const endings = fc.array(fc.constantFrom('ok', 'failed', 'denied', 'none'), {
      minLength: 1,
      maxLength: 8,
    });
    const sessions = fc.tuple(endings, fc.nat(100)).chain(([kinds, stopAt]) => {
      const entries = kinds.flatMap((kind, index) => [
        start(index * 10, `c${index}`),
        ...(kind === 'ok' || kind === 'failed' ? [end(index * 10 + 3, `c${index}`, kind, 2)] : []),
        ...(kind === 'none' ? [] : [batch(index * 10 + 5, `c${index}`)]),
      ]);
      entries.push(entry('Stop', stopAt));
      const twice = [...entries, ...entries];
      return fc.tuple(
        fc.constant({ kinds, stopAt, entries }),
        fc.shuffledSubarray(twice, { minLength: twice.length }),
      );
    });
    holds(sessions, ([{ kinds, stopAt, entries }, shuffled]) => {
      const steps = stepsOf(shuffled);
      assert.deepEqual(steps, stepsOf(entries));
      kinds.forEach((kind, index) => {
        const expected =
          { denied: 'unfinished', none: index * 10 <= stopAt ? 'unfinished' : 'running' }[kind] ?? kind;
        assert.equal(steps[`c${index}`].status, expected);
      });
    });
  });
});
