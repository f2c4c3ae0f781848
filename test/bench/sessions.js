// Listing 50 sessions of 200 MB in all, beside ccusage, and reading one of 100,000 steps.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CCUSAGE, CCUSAGE_VERSION } from '../../scripts/lib/ccusage.js';
import { pack } from '../../src/sessions/activity/packing.ts';
import { Feed } from '../../src/sessions/steps/feed.ts';
import { runClaude } from '../support/claude.js';
import { linesOf, logOf, longSession } from '../support/entries.js';
import { succeeds } from '../support/installed.js';
import { contextOf } from '../support/inventory.js';
import { bash, call } from '../support/model.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { callRecord, prompt, result, transcriptOf } from '../support/transcript.js';

const [SESSIONS, SESSION_BYTES, ROUNDS] = [50, 4 * 1024 ** 2, 5];
const TARGETS = { first: 3, later: 0.5 };
const ID = /(?<=toolu_|msg_)[\da-f]{8}|(?<=")[\da-f]{8}(?=-[\da-f]{4}-)/g;

/** A real turn of Claude Code's that reads, edits and runs things: the records before its first answer, and the rest. */
async function realTurn(sandbox) {
  const file_path = sandbox.path('source.ts');
  sandbox.write({ 'source.ts': `// One\n${readFileSync(join(REPOSITORY, 'src/hosts/host.ts'), 'utf8')}` });
  const script = [
    call('Read', { file_path }),
    call('Edit', { file_path, old_string: '// One', new_string: '// Two' }),
    bash('head -40 source.ts'),
    bash('exit 1'),
  ];
  await runClaude(sandbox, { script: script.map((answer) => ({ ...answer, cached: 20_000 })) });
  const projects = sandbox.path('~/.claude/projects');
  const name = readdirSync(projects, { recursive: true }).find((each) => each.endsWith('.jsonl'));
  // Copies of the host's totals would be wrong.
  const lines = readFileSync(join(projects, name), 'utf8')
    .split(/(?<=\n)/)
    .filter((line) => !line.includes('"cost-state"'));
  rmSync(join(projects, name));
  const first = lines.findIndex((line) => line.includes('"type":"assistant"'));
  const turn = lines.slice(first).filter((line) => !line.includes('"prompt_snapshot"'));
  return { folder: dirname(join(projects, name)), head: lines.slice(0, first).join(''), turn: turn.join('') };
}

async function timed(run) {
  const startMs = performance.now();
  const { stdout } = await succeeds(run());
  return { ms: performance.now() - startMs, json: JSON.parse(stdout) };
}

const median = (runs) => Math.round(runs.map(({ ms }) => ms).sort((a, b) => a - b)[runs.length >> 1]);

const sandbox = new Sandbox();
const { folder, head, turn } = await realTurn(sandbox);
let copies = 0;
for (let index = 0; index < SESSIONS; index++) {
  const session = crypto.randomUUID();
  const turns = Array.from({ length: Math.ceil((SESSION_BYTES - head.length) / turn.length) }, () =>
    turn.replace(ID, (++copies).toString(16).padStart(8, '0')),
  );
  const text = (head + turns.join('')).replace(/"sessionId":"[^"]+"/g, `"sessionId":"${session}"`);
  writeFileSync(join(folder, `${session}.jsonl`), text);
}

const list = () => sandbox.tackle('activity', '--list', '--format', 'json');
const runs = { ccusage: [], first: [], later: [] };
for (let round = 0; round < ROUNDS; round++) {
  rmSync(sandbox.path('~/.tackle/cache'), { recursive: true, force: true });
  runs.ccusage.push(
    await timed(() => sandbox.run(process.execPath, [CCUSAGE, 'claude', 'session', '--json', '--offline'])),
  );
  runs.first.push(await timed(list));
  runs.later.push(await timed(list));
}

const { totals } = runs.ccusage[0].json;
for (const { json } of [runs.first[0], runs.later[0]]) {
  const sum = (name) => json.sessions.reduce((total, { usage }) => total + usage[name], 0);
  assert.equal(json.sessions.length, SESSIONS);
  assert.deepEqual(['inputTokens', 'cachedTokens', 'cacheWriteTokens', 'outputTokens'].map(sum), [
    totals.inputTokens,
    totals.cacheReadTokens,
    totals.cacheCreationTokens,
    totals.outputTokens,
  ]);
}
console.log(
  `\n${SESSIONS} sessions, 200 MB, ${totals.totalTokens.toLocaleString('en')} tokens by both. The median of ${ROUNDS} runs:`,
);
console.log(`ccusage ${CCUSAGE_VERSION}: ${median(runs.ccusage)} ms`);
for (const [name, target] of Object.entries(TARGETS)) {
  const ratio = median(runs[name]) / median(runs.ccusage);
  console.log(
    `Tackle's ${name} listing: ${median(runs[name])} ms, ${ratio.toFixed(2)} times that. The target of ${target} is ${ratio <= target ? 'met' : 'MISSED'}.`,
  );
}

const STEPS = 100_000;
const records = Array.from({ length: STEPS }, (_, index) => [
  ...(index % 50 === 0 ? [prompt(index * 1000, 'Go.')] : []),
  index % 5 === 0
    ? callRecord(index * 1000, `c${index}`, 'Bash', { command: `npm test -- part-${index}` })
    : callRecord(index * 1000, `c${index}`, 'Read', { file_path: `src/part-${index % 500}.ts` }),
  result(index * 1000 + 500, `c${index}`, 'Done.'),
]);
const [logged, recorded] = [new Sandbox({ [logOf('long')]: longSession(0, STEPS) }), new Sandbox()];
recorded.write({ [transcriptOf(recorded)]: linesOf(records.splice(0).flat()) });
console.log('\nReading, pairing and packing 100,000 steps. The benchmark "timeline" adds the page.');
for (const [source, project] of Object.entries({
  'a log': logged,
  'a transcript with short records': recorded,
})) {
  const readings = Array.from({ length: 3 }, () => {
    const [before, keys] = [process.cpuUsage(), new Set()];
    const feed = new Feed(contextOf(project), (news) => {
      if (news.type !== 'changes') return;
      pack(news.calls);
      for (const { key } of news.calls) keys.add(key);
    });
    feed.pick();
    do feed.pollChanges();
    while (feed.isBehind);
    assert.equal(keys.size, STEPS);
    return { ms: process.cpuUsage(before).user / 1000 };
  });
  console.log(`From ${source}: ${median(readings)} ms of CPU.`);
}
