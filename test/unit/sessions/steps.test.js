import fc from 'fast-check';
import assert from 'node:assert/strict';
import { appendFileSync, readdirSync } from 'node:fs';
import { EXPORTS } from '../../../src/sessions/activity/export.ts';
import { pack, unpack } from '../../../src/sessions/activity/packing.ts';
import { summaryOf } from '../../../src/sessions/activity/summary.ts';
import { turnsOf } from '../../../src/sessions/activity/turns.ts';
import { HOSTS } from '../../../src/hosts/index.ts';
import { sessionsOf } from '../../../src/sessions/steps/listing.ts';
import { Overviews } from '../../../src/sessions/steps/overviews.ts';
import { SessionReader } from '../../../src/sessions/steps/session-reader.ts';
import { callOf, doneLine, entry, linesOf, logOf } from '../../support/entries.js';
import { contextOf, entry as hookEntry } from '../../support/inventory.js';
import { holds } from '../../support/properties.js';
import { Sandbox } from '../../support/sandbox.js';
import { answer, callRecord, prompt, record, result, transcriptOf } from '../../support/transcript.js';

const bash = (time, id, command = 'ls') => callRecord(time, id, 'Bash', { command });
const started = (time, toolUseId) => record(time, { type: 'call-started', toolUseId });
const failed = (time, id) => result(time, id, 'Exit code 1', { is_error: true });
const totals = (totalCostUSD, inputTokens, more) => ({
  type: 'cost-state',
  totalCostUSD,
  modelUsage: { a: { inputTokens } },
  ...more,
});
const SESSION = [
  prompt(0, 'Mend the café.'),
  callRecord(100, 'a', 'Edit', { file_path: 'a.txt', old_string: 'x', new_string: '日本' }),
  started(110, 'a'),
  result(
    900,
    'a',
    'Done.',
    {},
    { toolUseResult: { filePath: 'a.txt', originalFile: 'w\nx\n', oldString: 'x', newString: '日本' } },
  ),
  bash(1000, 'b'),
  failed(1200, 'b'),
  answer(1300),
  totals(0.5, 300),
];

describe('the steps of a session', () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  const write = (records) =>
    sandbox.write({ [transcriptOf(sandbox)]: Array.isArray(records) ? linesOf(records) : records });
  const open = () => new SessionReader(sessionsOf(contextOf(sandbox))[0], contextOf(sandbox));
  const read = (records) => (write(records), open().readRecording());
  const briefly = ({ calls }) => calls.map(({ id, status }) => `${id} ${status}`);
  const overview = () => {
    const [overviews, sessions] = [new Overviews(contextOf(sandbox)), sessionsOf(contextOf(sandbox))];
    overviews.update(sessions);
    return overviews.of(sessions[0]);
  };

  it('come out the same, content too, wherever the writes are cut', () => {
    const bytes = Buffer.from(linesOf(SESSION));
    const whole = read(SESSION);
    holds(fc.array(fc.nat(bytes.length), { maxLength: 4 }), (cuts) => {
      write('');
      const [reader, calls] = [open(), []];
      [...cuts.toSorted((a, b) => a - b), bytes.length].forEach((cut, index, all) => {
        appendFileSync(sandbox.path(transcriptOf(sandbox)), bytes.subarray(all[index - 1] ?? 0, cut));
        reader.read();
        for (const call of reader.takeCalls()) calls[call.key] = call;
      });
      assert.deepEqual([calls, reader.totals()], [whole.calls, whole.totals]);
      assert.deepEqual(
        [reader.content(0).changes[0].after, reader.content(1).output],
        ['w\n日本\n', 'Exit code 1'],
      );
    });
  });

  it('are the same from a transcript with a BOM, CRLF and blank lines', () => {
    const whole = read(SESSION);
    assert.deepEqual(read(`\ufeff${linesOf(SESSION).replaceAll('\n', '\r\n\r\n')}`), whole);
    assert.equal(overview().title, 'Mend the café.');
  });

  it("keep the log's calls, whatever is dropped, torn, moved or replaced in the transcript", () => {
    sandbox.write({ [logOf('s')]: doneLine('x') + doneLine('y', 5) });
    const junk = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(-1, 1e300, '', 'a', 'user'));
    const mangled = fc
      .tuple(fc.constantFrom(...SESSION), fc.nat(30), junk, fc.nat(3000))
      .map(([each, spot, value, length]) => {
        let count = 0;
        return JSON.stringify(each, (_, own) => (count++ === spot ? value : own)).slice(0, length);
      });
    holds(fc.array(mangled, { maxLength: 12 }), (lines) => {
      write(lines.join('\n'));
      const reader = open();
      const recording = reader.readRecording();
      assert.deepEqual(
        briefly(recording).filter((each) => /^[xy] /.test(each)),
        ['x ok', 'y ok'],
      );
      assert.ok(Object.values(recording.totals.time).every((ms) => ms === null || ms >= 0));
      for (const { key } of recording.calls) reader.content(key);
      for (const exported of Object.values(EXPORTS)) JSON.stringify(exported(recording));
    });
  });

  it("count a session's first hooks in the length of its first turn, but not the wait for the prompt", () => {
    const attachment = { type: 'hook_success', hookEvent: 'SessionStart', command: 'slow', durationMs: 1500 };
    const { totals } = read([
      record(2000, { type: 'attachment', attachment }),
      prompt(60_000, 'Go.'),
      answer(60_800),
    ]);
    assert.deepEqual(
      totals.turns.map(({ durationMs, time }) => [durationMs, time.hooksMs, time.modelMs]),
      [[2300, 1500, 800]],
    );
  });

  it('give the same overview through their reader as from the files', () => {
    for (const files of [
      { [logOf('s')]: doneLine('x') + doneLine('y', 5) },
      { [transcriptOf(sandbox)]: linesOf(SESSION) },
    ]) {
      sandbox.write(files);
      const [reader, overviews] = [open(), new Overviews(contextOf(sandbox))];
      reader.readRecording();
      overviews.update([reader.session], Infinity, reader);
      assert.deepEqual(overviews.of(reader.session), overview());
      assert.equal(overview().calls, 2);
    }
  });

  it('start over with a transcript that was replaced', () => {
    write(SESSION);
    const reader = open();
    reader.readRecording();
    write([prompt(0, 'Other.'), bash(1, 'z'), result(2, 'z', '')]);
    assert.deepEqual(briefly(reader.readRecording()), ['z ok']);
  });

  it("split a turn's time into parts that add up to it, however its calls overlap", () => {
    sandbox.write({
      '.claude/settings.json': {
        hooks: { PreToolUse: [hookEntry('true')], PostToolUse: [hookEntry('true')] },
      },
    });
    const call = fc.record({
      gapMs: fc.nat(3000),
      tool: fc.constantFrom('Bash', 'Edit', 'AskUserQuestion'),
      hasStart: fc.boolean(),
      isAsked: fc.boolean(),
      hookMs: fc.nat(500),
    });
    const context = contextOf(sandbox);
    holds(fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { maxLength: 3 }), (batches) => {
      let time = 0;
      const records = batches.flatMap((batch, number) => [
        ...batch.map(({ tool }, index) => callRecord((time += 10), `${number}-${index}`, tool, {})),
        ...batch.flatMap(({ gapMs, hasStart, isAsked, hookMs }, index) => [
          ...(hasStart ? [started((time += gapMs), `${number}-${index}`)] : []),
          result(
            (time += gapMs),
            `${number}-${index}`,
            '',
            {},
            { permissionDecision: { source: isAsked ? 'user_temporary' : 'config' } },
          ),
          record(time, {
            type: 'attachment',
            attachment: {
              type: 'hook_success',
              hookEvent: 'PostToolUse',
              toolUseID: `${number}-${index}`,
              command: 'x',
              durationMs: hookMs,
            },
          }),
        ]),
      ]);
      write([prompt(0, 'Go.'), ...records, answer(time + 10)]);
      const parts = Object.values(
        new SessionReader(sessionsOf(context)[0], context).readRecording().totals.time,
      );
      assert.deepEqual([parts.reduce((a, b) => a + b), parts.every((ms) => ms >= 0)], [time + 10, true]);
    });
  });

  it("tell a silent hook after a command from the command: by the log, or else in the session's total", () => {
    sandbox.write({
      '.claude/settings.json': {
        hooks: { PostToolUse: [hookEntry('sh format.sh'), hookEntry('sh later.sh', { async: true })] },
      },
    });
    const records = [prompt(0, 'Go.'), bash(0, 'a'), started(0, 'a'), result(9000, 'a', '')];
    assert.equal(read([...records, totals(0, 0, { totalToolDuration: 200 })]).totals.time.hooksMs, 8800);
    sandbox.write({ [logOf('s')]: doneLine('a', 250, { tool: 'Bash', durationMs: 200 }) });
    const { calls } = read(records);
    assert.deepEqual(
      [
        calls[0].durationMs,
        calls[0].unaccounted.durationMs,
        calls[0].unaccounted.hooks.map(({ name }) => name),
      ],
      [200, 8800, ['format.sh']],
    );
    assert.deepEqual(unpack(pack(calls))[0].unaccounted, calls[0].unaccounted);
  });

  it('are waiting while the host asks the user, and interrupted once it is gone', () => {
    const state = (status, pid = process.pid) => {
      sandbox.write({ '~/.claude/sessions/1.json': { sessionId: 's', pid, status } });
      return briefly(read([prompt(0, 'Go.'), bash(1, 'a')]));
    };
    assert.deepEqual(
      [state('waiting'), state('busy'), state('busy', 2 ** 22 + 1)],
      [['a waiting'], ['a running'], ['a interrupted']],
    );
  });

  it("count each answer once, go by the host's totals, and give no cost that is out of date", () => {
    const twice = [bash(1, 'a'), { ...bash(2, 'b'), message: { ...bash(2, 'b').message, id: 'm-a' } }];
    const usageOf = (...more) => {
      const { inputTokens, costUsd } = read([prompt(0, 'Go.'), ...twice, ...more]).totals.usage;
      return [inputTokens, costUsd];
    };
    assert.deepEqual(usageOf(), [100, null]);
    assert.deepEqual(usageOf(totals(0.5, 250)), [250, 0.5]);
    assert.deepEqual(usageOf(totals(0.5, 250, { hasUnknownModelCost: true })), [250, null]);
    assert.deepEqual(usageOf(totals(0.5, 250), prompt(5, 'More.'), answer(6)), [350, null]);
  });

  it('flag a call that keeps failing, and not different ones with one outline', () => {
    const repeats = (...codes) =>
      summaryOf(
        read(
          codes.flatMap((code, index) => [
            bash(index, `${index}`, `python3 -c "${code}"`),
            failed(index, `${index}`),
          ]),
        ).calls,
      ).repeats.length;
    assert.deepEqual([repeats('a()', 'b()', 'c()'), repeats('a()', 'a()', 'a()')], [0, 1]);
    sandbox.write({
      [logOf('s')]: ['x', 'y', 'z']
        .map((id) => doneLine(id, 0, { summary: 'python3 -c …', outcome: 'failed' }))
        .join(''),
    });
    assert.equal(repeats(), 0);
  });

  it('count as touched a file that a command wrote, and not one whose write was blocked', () => {
    sandbox.write({ 'made it.txt': '', 'source.txt': '', 'copy.txt': '' });
    const { calls } = read([
      callRecord(0, 'a', 'Write', { file_path: 'blocked.txt' }),
      result(1, 'a', 'PreToolUse:Write hook error: [sh guard.sh --token=hunter2]: No.', { is_error: true }),
      bash(2, 'b', 'echo x > "made it.txt" 2>/dev/null && cp source.txt copy.txt'),
      result(3, 'b', ''),
    ]);
    assert.deepEqual(
      summaryOf(calls).files.map(({ name }) => name),
      ['made it.txt', 'copy.txt'],
    );
    assert.deepEqual([calls[0].hooks[0].name, calls[0].hooks[0].file], ['sh … --token=…', null]);
  });

  it("mark a subagent's rate limit as its own, and the session's once", () => {
    const agent = { id: 'a', type: 'reader' };
    sandbox.write({
      [logOf('s')]: linesOf([
        entry('StopFailure', 5, { cause: 'rate_limit', agent }),
        entry('StopFailure', 60, { cause: 'rate_limit' }),
      ]),
    });
    const { marks } = read([prompt(0, 'Go.'), record(50, { isApiErrorMessage: true, error: 'rate_limit' })]);
    assert.deepEqual(
      marks.map(({ title }) => title),
      ['Prompt', 'Subagent reader stopped by a rate limit', 'Stopped by a rate limit'],
    );
  });

  it('are matched by tool and time where the log has no ids, whichever is read first', () => {
    const chat = '~/.gemini/tmp/p/chats/session-s.jsonl';
    const told = (time, id, error) =>
      record(time, {
        type: 'gemini',
        toolCalls: [
          {
            id,
            name: 'Read',
            status: error ? 'error' : 'success',
            timestamp: record(time + 50).timestamp,
            result: [{ functionResponse: { response: { error } } }],
          },
        ],
      });
    const log = [
      entry('PreToolUse', 10, { calls: [callOf('')] }),
      entry('PreToolUse', 110, { calls: [callOf('')] }),
      entry('PostToolUse', 120, { calls: [callOf('', { outcome: 'ok' })] }),
    ];
    const parts = [
      [chat, [told(0, 'a', 'Tool execution blocked: No.'), told(100, 'b')]],
      [logOf('s', 'gemini'), log],
    ];
    for (const order of [parts, parts.toReversed()]) {
      sandbox.write({
        '~/.gemini/projects.json': { projects: { [sandbox.project]: 'p' } },
        [chat]: linesOf([{ sessionId: 's' }]),
        [logOf('s', 'gemini')]: '',
      });
      const [reader, calls] = [open(), []];
      for (const [file, lines] of order) {
        appendFileSync(sandbox.path(file), linesOf(lines));
        for (const call of reader.readRecording().calls) calls[call.key] = call;
      }
      assert.deepEqual(briefly({ calls }), ['a blocked', 'b ok']);
    }
  });

  it("leave Codex's wait for approval out of a call's duration, and tell a refusal from Esc", () => {
    const at = (time) => Date.parse(record(time).timestamp);
    const asked = (time, call_id) =>
      record(time, {
        payload: { type: 'function_call', call_id, name: 'exec_command', arguments: '{"cmd":"ls"}' },
      });
    const ended = (from, to, item) =>
      record(to, {
        payload: {
          type: 'item_completed',
          started_at_ms: at(from),
          completed_at_ms: at(to),
          item: { type: 'CommandExecution', ...item },
        },
      });
    const aborted = (time, call_id) =>
      record(time, {
        payload: { type: 'function_call_output', call_id, output: 'Wall time: 2.0 seconds\naborted by user' },
      });
    sandbox.write({
      '~/.codex/sessions/rollout.jsonl': linesOf([
        { type: 'session_meta', payload: { id: 's', cwd: sandbox.project } },
        asked(0, 'a'),
        ended(100, 5300, { id: 'a', status: 'completed', duration: { secs: 0, nanos: 2e8 } }),
        asked(6000, 'b'),
        ended(6000, 8000, { id: 'b', status: 'declined' }),
        aborted(8000, 'b'),
        asked(9000, 'c'),
        aborted(9500, 'c'),
      ]),
    });
    assert.deepEqual(
      open()
        .readRecording()
        .calls.map(({ status, durationMs, waitingMs }) => [status, durationMs, waitingMs]),
      [
        ['ok', 200, 5000],
        ['denied', null, 2000],
        ['interrupted', 500, undefined],
      ],
    );
  });

  it('have a turn for each prompt, and none for the resuming before one', () => {
    sandbox.write({ [logOf('s')]: linesOf([entry('SessionStart', 59_000, { cause: 'resume' })]) });
    const { calls, marks, totals } = read([
      prompt(0, 'Go.'),
      answer(10),
      prompt(60_000, 'More.'),
      bash(60_010, 'a'),
    ]);
    assert.deepEqual(
      turnsOf(calls, marks).map(({ id, items }) => [id, items.length]),
      [
        ['p-0', 0],
        ['p-60000', 2],
      ],
    );
    assert.equal(totals.time.waitingMs, 59_990);
  });

  it('name a hook that blocked in JSON by its words, or else all that could have', () => {
    sandbox.write({
      'a.sh': 'echo Not on main.',
      'b.sh': 'echo No secrets.',
      '.claude/settings.json': { hooks: { PreToolUse: [hookEntry('sh a.sh'), hookEntry('sh b.sh')] } },
    });
    const nameFor = (reason) =>
      read([bash(0, 'a'), result(1, 'a', `PreToolUse:Bash hook error: ${reason}`, { is_error: true })])
        .calls[0].hooks[0].name;
    assert.deepEqual(['No secrets.', 'Made up.'].map(nameFor), ['b.sh', 'a.sh or b.sh']);
  });

  it('are listed afresh once the transcript has grown, and in spite of a damaged cache', () => {
    write(SESSION);
    assert.deepEqual([overview().calls, overview().durationMs, overview().usage.costUsd], [2, 1300, 0.5]);
    write([
      ...SESSION,
      { type: 'custom-title', customTitle: 'Mine' },
      { type: 'ai-title', aiTitle: 'Its' },
      bash(2000, 'c'),
    ]);
    assert.deepEqual([overview().calls, overview().title], [3, 'Mine']);
    const [name] = readdirSync(sandbox.path('~/.tackle/cache'));
    sandbox.edit(`~/.tackle/cache/${name}`, (text) => text.replace('"calls":3', '"calls":"x"'));
    assert.equal(overview().calls, 3);
  });

  it('print escapes in a prompt, an input or an output as text', async () => {
    const escape = '\u001b]0;x\u0007\u009b2J';
    write([prompt(0, escape), bash(1, 'a', `echo ${escape}`), result(2, 'a', escape)]);
    const runs = await Promise.all(
      [[], ['--list'], ['--step', 'a'], ['--step', 'a', '--format', 'json']].map((args) =>
        sandbox.tackle('activity', ...args),
      ),
    );
    for (const { stdout } of runs) assert.match(stdout, /^(?:\n|\P{Cc})*2J(?:\n|\P{Cc})*$/u);
  });
});

describe("a host's reader of transcripts", () => {
  const KEYS =
    'type subtype message content attachment payload item toolCalls args input result usage tokens info id name call_id tool_use_id status output changes modelUsage hookInfos'.split(
      ' ',
    );
  const WORDS =
    'user assistant attachment system gemini tool_use cost-state queued_command item_completed CommandExecution FileChange function_call function_call_output token_count success constructor'.split(
      ' ',
    );
  const { object } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, -1, true, ...WORDS),
      tie('object'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
    object: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), {
      minKeys: 3,
      maxKeys: 10,
      noNullPrototype: true,
    }),
  }));

  it('takes records of any shape', () => {
    holds(object, (shape) => {
      for (const { transcript } of Object.values(HOSTS))
        for (const event of transcript?.events(shape) ?? [])
          assert.ok(event.kind && Array.isArray(event.edits?.() ?? []));
    });
  });
});
