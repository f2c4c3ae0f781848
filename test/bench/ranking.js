// NDCG@10 of the search on the benchmark of semble (https://github.com/MinishLab/semble), beside its published score.
// RANKING_DATA names a folder with its `repos.json` and `annotations/`, one of its `results/semble-hybrid-*.json` as
// `results.json`, and each repository at its pinned commit in `repos/<name>`. None of their code is run.
import { cpSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { updateSearchIndex } from '../../src/packs/context/search/documents.ts';
import { search } from '../../src/packs/context/search/search.ts';
import { Sandbox } from '../support/sandbox.js';

const FIRST = 10;
/** Sorted by language and name, they went to each set in turn. Do not tune on the second. */
const SETS = {
  tuning: `bats-core libuv fmtlib messagepack-csharp ecto plug cobra aeson commons-lang express exposed lazy.nvim
    monolog click flask sinatra serde cats vapor vitest zig-clap`,
  'held out': `curl abseil-cpp dapper newtonsoft-json phoenix chi gin xmonad gson redux kotlinx-coroutines
    telescope.nvim aiohttp fastapi rack axum alamofire trpc zod zls`,
};

const folder = process.env.RANKING_DATA;
const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const gain = (place) => (place < 0 ? 0 : 1 / Math.log2(place + 2));

/** A label is a path's end, or that with a range of lines, in which the result's own line must then be. */
function isHit(label, file, line) {
  const { path = label, start_line: first = 1, end_line: last = Infinity } = label;
  return `/${file}`.endsWith(`/${path}`) && first <= line && line <= last;
}

async function scoresIn(name) {
  const root = read('repos.json').find((each) => each.name === name).benchmark_root ?? '';
  const { project } = new Sandbox();
  const filter = (path) => !/[\\/]\.git$/.test(path);
  cpSync(join(folder, 'repos', name, root), project, { recursive: true, filter });
  const index = await updateSearchIndex(project);
  const scores = [];
  for (const { query, relevant, secondary = [] } of read(`annotations/${name}.json`)) {
    const labels = [...relevant, ...secondary];
    const results = await search(index, [query], FIRST);
    const places = labels.map((label) =>
      results.findIndex(({ file, line }) => isHit(label, posix.join(root, file), line)),
    );
    scores.push(
      sum([...new Set(places)].map(gain)) / sum(labels.slice(0, FIRST).map((_, place) => gain(place))),
    );
  }
  return scores;
}

async function report(set, names) {
  const rows = [];
  for (const name of names) {
    const scores = await scoresIn(name);
    const semble = read('results.json').repos.find(({ repo }) => repo === name).ndcg10;
    rows.push({ queries: scores.length, tackle: mean(scores), semble });
    console.log(`  ${name}: tackle ${mean(scores).toFixed(3)}, semble ${semble.toFixed(3)}`);
  }
  const [tackle, semble] = ['tackle', 'semble'].map((tool) => mean(rows.map((row) => row[tool])));
  const leads = rows.map((row) => row.tackle - row.semble);
  const error = Math.sqrt(mean(leads.map((lead) => (lead - mean(leads)) ** 2)) / (leads.length - 1));
  console.log(
    `${set}, ${sum(rows.map(({ queries }) => queries))} queries: tackle ${tackle.toFixed(3)}, semble ${semble.toFixed(3)}.`,
    `Ahead in ${leads.filter((lead) => lead > 0).length} of ${rows.length}; the difference's standard error is ${error.toFixed(3)}.`,
  );
  return tackle > semble;
}

if (folder) {
  await report('Tuning', SETS.tuning.split(/\s+/));
  const isAhead = await report('Held out', SETS['held out'].split(/\s+/));
  console.log(`Above semble's published score: ${isAhead ? 'met' : 'MISSED'}`);
} else console.log('Not run: set RANKING_DATA, as the top of test/bench/ranking.js says.');
