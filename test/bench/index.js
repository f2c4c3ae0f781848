// The time and memory of a first search in 10,000 real source files, and of the next one after a change.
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

const FILES = 10_000;
const [MAX_SECONDS, MAX_MEGABYTES, MIN_SPEEDUP] = [60, 1000, 20];
const CHANGES = 5;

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

// Each process of the run reports its own peak.
const sandbox = new Sandbox({
  '~/peak.cjs': `process.on('exit', () => require('fs').appendFileSync(__dirname + '/peaks', process.resourceUsage().maxRSS + ' '));`,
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

async function search(question) {
  sandbox.write({ '~/peaks': '' });
  const options = { env: { NODE_OPTIONS: `--require ${sandbox.path('~/peak.cjs')}` }, timeout: 600_000 };
  const start = performance.now();
  const { stdout } = await succeeds(sandbox.tackle('search', question, '--format', 'json', options));
  const seconds = (performance.now() - start) / 1000;
  const megabytes = sandbox
    .read('~/peaks')
    .split(' ')
    .reduce((sum, peak) => sum + Number(peak) / 1024, 0);
  return { seconds, megabytes, results: JSON.parse(stdout).results };
}

const first = await search('where are failed downloads tried again');
assert.equal(first.results.length, 10);

const later = [];
for (const path of paths.filter((each) => each.endsWith('.js')).slice(0, CHANGES)) {
  const name = `feedTheQuokka${later.length}`;
  sandbox.edit(path, (text) => `${text}\nfunction ${name}() {}\n`);
  const { seconds, results } = await search(`where is ${name} defined`);
  assert.equal(results[0].symbol, name);
  later.push(seconds);
}

const index = sandbox.path('.tackle/state/index');
const stored = readdirSync(index).reduce((sum, name) => sum + statSync(join(index, name)).size, 0);
const speedup = first.seconds / median(later);
console.log(
  `${FILES} files of ${(bytes / 1e6).toFixed(0)} MB; the index takes ${(stored / 1e6).toFixed(0)} MB`,
);
console.log(
  `First search: ${first.seconds.toFixed(1)} s (at most ${MAX_SECONDS}: ${verdict(first.seconds <= MAX_SECONDS)})`,
);
console.log(
  `Peak memory: ${first.megabytes.toFixed(0)} MB (at most ${MAX_MEGABYTES}: ${verdict(first.megabytes <= MAX_MEGABYTES)})`,
);
console.log(
  `A search after one file changed: ${median(later).toFixed(2)} s, 1/${speedup.toFixed(0)} of the first (at most 1/${MIN_SPEEDUP}: ${verdict(speedup >= MIN_SPEEDUP)})`,
);
