import fc from 'fast-check';
import assert from 'node:assert/strict';
import { pack, unpack } from '../../../src/sessions/activity/packing.ts';
import { byStart } from '../../../src/sessions/activity/step.ts';
import { summaryOf } from '../../../src/sessions/activity/summary.ts';
import { traceOf } from '../../../src/sessions/activity/trace.ts';
import { isCall, turnsOf } from '../../../src/sessions/activity/turns.ts';
import { matcherOf, NO_FILTER } from '../../../src/apps/timeline/filter.ts';
import { hookTalliesOf } from '../../../src/apps/timeline/hook-rows.ts';
import { ALL_OPEN, levelOf, rowsOf } from '../../../src/apps/timeline/rows.ts';
import { IDLE_MS, Scale } from '../../../src/apps/timeline/scale.ts';
import { INITIAL_STATE, newerSession, nextState } from '../../../src/apps/timeline/state.ts';
import { withVisibleEscapes } from '../../../src/apps/timeline/words.ts';
import { holds } from '../../support/properties.js';

const PLAIN = {
  tool: 'Bash',
  status: 'ok',
  files: [],
  summary: '',
  durationMs: 1,
  exitCode: null,
  agent: null,
  agentId: null,
  task: null,
  turn: null,
};
const GUARD = {
  name: 'guard.sh',
  event: 'PreToolUse',
  file: null,
  line: null,
  outcome: 'block',
  durationMs: 20,
  endMs: 100,
  exitCode: 2,
  hasFailed: false,
};
const callsOf = (...list) => list.map((fields, key) => ({ ...PLAIN, key, startMs: key * 10, ...fields }));

const anyCalls = fc
  .array(
    fc.record(
      {
        status: fc.constantFrom('ok', 'failed', 'running', 'unfinished'),
        files: fc.array(fc.constantFrom('a.js', '日本 é.md', ''), { maxLength: 2 }),
        summary: fc.string(),
        startMs: fc.oneof(fc.nat(40), fc.nat(1e7)),
        durationMs: fc.option(
          fc.oneof(
            fc.nat(30),
            fc.nat(1e5).map((ms) => ms / 7),
          ),
        ),
        exitCode: fc.option(fc.integer()),
        agentId: fc.constantFrom(null, 'a', 'b'),
        task: fc.constantFrom(null, { id: 't', title: '' }),
        turn: fc.constantFrom(null, '1', '2'),
      },
      { noNullPrototype: true },
    ),
    { maxLength: 20 },
  )
  .map((list) => callsOf(...list).sort(byStart));

describe('the timeline', () => {
  it('gets each call as it was sent', () =>
    holds(anyCalls, (calls) => assert.deepEqual(unpack(pack(calls)), calls)));

  it('gives each call one row', () =>
    holds(anyCalls, (calls) => {
      const rows = rowsOf(turnsOf(calls, []), {
        folding: ALL_OPEN,
        laneNames: new Map(),
      });
      assert.deepEqual(new Set(rows.filter(isCall)), new Set(calls));
      assert.equal(new Set(rows.map(({ key }) => key)).size, rows.length);
    }));

  it('draws each call at its true length, and no pause longer than the limit', () =>
    holds(anyCalls, (calls) => {
      const scale = new Scale(turnsOf(calls, []));
      let busyUntil = 0;
      for (const { startMs, durationMs } of calls) {
        const [from, to] = [scale.place(startMs), scale.place(startMs + durationMs)];
        assert.ok(Math.abs(to - from - durationMs) < 1e-6 && Math.abs(scale.timeAt(from) - startMs) < 1e-3);
        assert.ok(from - busyUntil <= IDLE_MS + 1e-6);
        busyUntil = Math.max(busyUntil, to);
      }
    }));

  it('exports a trace that has each call once, and no overlap on any thread', () =>
    holds(anyCalls, (calls) => {
      const { traceEvents } = traceOf({ host: 'claude', session: 's', calls, marks: [] });
      assert.equal(traceEvents.filter(({ cat }) => cat === 'Bash').length, calls.length);
      const named = traceEvents.filter(({ name }) => name === 'thread_name');
      const ends = new Map(named.map(({ tid }) => [tid, 0]));
      for (const { tid, ts, dur = 0 } of traceEvents.filter(({ ph }) => ph !== 'M')) {
        assert.ok(ts >= ends.get(tid));
        ends.set(tid, ts + dur);
      }
    }));

  it('finds words in any order, case and spelling of accents, and takes none as a pattern', () => {
    const calls = callsOf(
      { summary: 'npm test (all)' },
      { tool: 'Read', files: ['Café.js'.normalize('NFD')] },
    );
    const found = (text) => calls.filter(matcherOf({ ...NO_FILTER, text })).map(({ key }) => key);
    assert.deepEqual([' TEST bash ', '(all', 'CAFÉ', '.*', 'test read'].map(found), [[0], [0], [1], [], []]);
  });

  it('finds outcomes and hooks, and takes an exit code whole', () => {
    const failed = (exitCode) => ({ status: 'failed', exitCode, summary: 'step 1' });
    const calls = callsOf(failed(1), failed(127), { status: 'blocked', hooks: [GUARD] });
    const found = (text) => calls.filter(matcherOf({ ...NO_FILTER, text })).map(({ key }) => key);
    assert.deepEqual(['failed', 'Exit  1', 'exit 127 step', 'exit 2', 'guard'].map(found), [
      [0, 1],
      [0],
      [1],
      [2],
      [2],
    ]);
  });

  it("puts a call's hooks under it, and a turn's own before and after its calls", () => {
    const unaccounted = (durationMs) => ({ durationMs, endMs: 9000, hooks: [GUARD] });
    const calls = callsOf(
      { turn: 't', startMs: 100, hooks: [GUARD], unaccounted: unaccounted(60) },
      { turn: 't', startMs: 200, agentId: 'a', unaccounted: unaccounted(3000) },
    );
    const hooks = [
      { ...GUARD, name: 'stop', endMs: 9100 },
      { ...GUARD, name: 'start', endMs: 50 },
    ];
    const totals = { turns: [{ id: 't', hooks }], agents: [] };
    const rows = rowsOf(turnsOf(calls, []), {
      folding: ALL_OPEN,
      laneNames: new Map([['a', 'lane']]),
      totals,
    });
    assert.deepEqual(
      rows.map((row) => `${levelOf(row)} ${row.name ?? row.tool ?? row.run?.name ?? 'unaccounted'}`),
      ['1 Turn 1', '2 start', '2 Bash', '3 guard.sh', '2 lane', '3 Bash', '4 unaccounted', '2 stop'],
    );
    assert.deepEqual(
      hookTalliesOf([...calls, ...calls]).map(({ isUnaccounted, times, durationMs }) => [
        isUnaccounted,
        times,
        durationMs,
      ]),
      [
        [true, 2, 6000],
        [false, 2, 40],
      ],
    );
  });

  it('takes a slow hook for no pause', () => {
    const calls = callsOf(
      { unaccounted: { durationMs: 2 * IDLE_MS, endMs: 2 * IDLE_MS, hooks: [] } },
      { startMs: 2 * IDLE_MS + 5 },
    );
    assert.deepEqual(new Scale(turnsOf(calls, [])).folds, []);
  });

  it("keeps a pinned session's search, and offers only a session that was at work since", () => {
    const [a, b] = [
      { id: 'a', lastActiveMs: 1 },
      { id: 'b', lastActiveMs: 2 },
    ];
    const filter = { ...NO_FILTER, text: 'failed' };
    const after = (...actions) => actions.reduce(nextState, { ...INITIAL_STATE, pinned: 'a', filter });
    const list = (...sessions) => ({ type: 'sessions', sessions });
    const show = (session) => ({ type: 'show', session, isPinned: true });
    assert.equal(after(list(b, a), show(a)).filter, filter);
    assert.equal(after(list(b, a), show(b)).filter, NO_FILTER);
    assert.equal(newerSession(after(list(b, a), show(a))), undefined);
    assert.equal(newerSession(after(list(a), show(a), list(b, a))), b);
  });

  it('writes out escapes, and characters that would reorder a line', () =>
    assert.equal(withVisibleEscapes('\x1b[2J\ta\r\nb\rc\u202e日本'), '\\x1b[2J\ta\nb\\x0dc\\u202e日本'));

  describe('summary', () => {
    const FAILS = { summary: 'npm test', status: 'failed' };
    const repeatsIn = (...list) =>
      summaryOf(callsOf(...list)).repeats.map(({ calls, isOver }) => [calls.length, isOver]);

    it('flags the third failure of a call, whatever else is done between', () => {
      assert.deepEqual(repeatsIn(FAILS, { tool: 'Edit' }, FAILS), []);
      assert.deepEqual(repeatsIn(FAILS, { tool: 'Edit' }, FAILS, { summary: 'ls' }, FAILS), [[3, false]]);
    });

    it('counts anew after a success, and for each agent and call', () => {
      assert.deepEqual(repeatsIn(FAILS, FAILS, FAILS, { summary: 'npm test' }, FAILS), [[3, true]]);
      assert.deepEqual(
        repeatsIn(FAILS, FAILS, { ...FAILS, agentId: 'a' }, { ...FAILS, summary: 'make' }),
        [],
      );
    });

    it('adds up time per tool and calls per file', () => {
      const read = (...files) => ({ tool: 'Read', files, durationMs: 4 });
      const { tools, files } = summaryOf(
        callsOf({ durationMs: 5 }, read('a', 'b'), read('b'), { durationMs: null }),
      );
      assert.deepEqual(
        tools.map(({ name, durationMs }) => [name, durationMs]),
        [
          ['Read', 8],
          ['Bash', 5],
        ],
      );
      assert.deepEqual(
        files.map(({ name, calls }) => [name, calls]),
        [
          ['b', 2],
          ['a', 1],
        ],
      );
    });
  });
});
