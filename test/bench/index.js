// The time and memory of a first search in 20,000 real source files, and of later ones.
// BASELINE names the folder of another build, whose first search is then timed too.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { codebaseFolder, CODEBASES } from '../../scripts/lib/codebases.js';
import { languageOf } from '../../src/formats/code/language-name.ts';
import { isIndexable } from '../../src/packs/context/files/kinds.ts';
import { readSource } from '../../src/packs/context/files/read.ts';
import { walk } from '../../src/packs/context/files/walk.ts';
import { succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const FILES = 20_000;
const [MAX_SECONDS, MAX_MEGABYTES, MIN_SPEEDUP] = [60, 1000, 20];
const [MAX_FIRST_RESULTS_SECONDS, MAX_LATER_SECONDS] = [2, 0.3];
const CHANGES = 5;
const QUESTIONS = [
  'cookie expiry',
  'how is a pack file decoded',
  'worker heartbeat',
  'cast a date',
  'leader election',
];

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

const sources = Object.keys(CODEBASES).flatMap((name) =>
  [...walk(codebaseFolder(name))]
    .filter((path) => isIndexable(path) && languageOf(path) && readSource(codebaseFolder(name), path))
    .map((path) => ({
      path: `${name}/${path}`,
      text: readFileSync(join(codebaseFolder(name), path), 'utf8'),
    })),
);

// Each process of the run reports its own peak, and the time that it took on any core.
const sandbox = new Sandbox({
  '~/peak.cjs': `process.on('exit', () => require('fs').appendFileSync(__dirname + '/peaks', JSON.stringify(process.resourceUsage()) + '\\n'));`,
});
let bytes = 0;
const paths = Array.from({ length: FILES }, (_, index) => {
  const { path, text } = sources[index % sources.length];
  const copy = `copy-${Math.floor(index / sources.length)}/${path}`;
  // No two files are the same.
  sandbox.write({ [copy]: `${text}\n${path.endsWith('.py') ? '#' : '//'} file ${index}\n` });
  bytes += Buffer.byteLength(text);
  return copy;
});
sandbox.git('init', '-q');
sandbox.git('add', '.');

async function search(question, from) {
  sandbox.write({ '~/peaks': '' });
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let firstOutput;
  const { stdout } = await succeeds(
    sandbox.tackle('search', question, {
      env: { NODE_OPTIONS: `--require ${sandbox.path('~/peak.cjs')}` },
      timeout: 900_000,
      drive: async (child) => void child.stderr.once('data', () => (firstOutput = elapsed())),
      from,
    }),
  );
  const seconds = elapsed();
  const usages = sandbox
    .read('~/peaks')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const total = (figure) => usages.reduce((sum, usage) => sum + figure(usage), 0);
  return {
    seconds,
    firstOutput,
    stdout,
    megabytes: total(({ maxRSS }) => maxRSS / 1024),
    cpu: total(({ userCPUTime, systemCPUTime }) => (userCPUTime + systemCPUTime) / 1e6),
  };
}

async function searchEach(questions) {
  const runs = [];
  for (const question of questions) runs.push(await search(question));
  return runs;
}

function report(what, runs, most) {
  const [seconds, cpu] = ['seconds', 'cpu'].map((figure) => median(runs.map((run) => run[figure])));
  console.log(
    `${what}: ${seconds.toFixed(2)} s, ${cpu.toFixed(2)} s of CPU (at most ${most.toFixed(1)} s: ${verdict(seconds <= most)})`,
  );
}

const QUESTION = 'where are failed downloads tried again';
const baseline = process.env.BASELINE && (await search(QUESTION, process.env.BASELINE));
if (baseline) sandbox.remove('.tackle');
const first = await search(QUESTION);
assert.match(first.stdout, /download/);

const index = sandbox.path('.tackle/state/index');
const stored = readdirSync(index).reduce((sum, name) => sum + statSync(join(index, name)).size, 0);
console.log(
  `${FILES} files of ${(bytes / 1e6).toFixed(0)} MB; the index takes ${(stored / 1e6).toFixed(0)} MB`,
);
report('First search', [first], MAX_SECONDS);
if (baseline) {
  const [ratio, cpuRatio] = ['seconds', 'cpu'].map((figure) => first[figure] / baseline[figure]);
  console.log(
    `  ${ratio.toFixed(2)} of the baseline's ${baseline.seconds.toFixed(1)} s, ${cpuRatio.toFixed(2)} of its CPU (at most 0.5: ${verdict(ratio <= 0.5)})`,
  );
}
console.log(
  `First results: ${first.firstOutput.toFixed(2)} s (at most ${MAX_FIRST_RESULTS_SECONDS}: ${verdict(first.firstOutput <= MAX_FIRST_RESULTS_SECONDS)})`,
);
console.log(
  `Peak memory: ${first.megabytes.toFixed(0)} MB (at most ${MAX_MEGABYTES}: ${verdict(first.megabytes <= MAX_MEGABYTES)})`,
);
report(
  'A later search, whose best files have yet to be parsed',
  await searchEach(QUESTIONS),
  MAX_LATER_SECONDS,
);
report('A later search, where they have been', await searchEach(QUESTIONS), MAX_LATER_SECONDS);

const afterChanges = [];
for (const path of paths.filter((each) => each.endsWith('.js')).slice(0, CHANGES)) {
  const name = `feedTheQuokka${afterChanges.length}`;
  sandbox.edit(path, (text) => `${text}\nfunction ${name}() {}\n`);
  afterChanges.push(await search(`where is ${name} defined`));
  assert.match(afterChanges.at(-1).stdout, new RegExp(`^.* function ${name}\\(`));
}
report(
  `A search after one file changed, against 1/${MIN_SPEEDUP} of the first`,
  afterChanges,
  first.seconds / MIN_SPEEDUP,
);
