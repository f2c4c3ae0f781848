// How often `tackle search` has the right file among its first five, from the bare question, beside grep.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { codebaseFolder } from '../../scripts/lib/codebases.js';
import { languageOf } from '../../src/formats/code/language-name.ts';
import { isExample, isIndexable, isTest } from '../../src/packs/context/files/kinds.ts';
import { listFiles } from '../../src/packs/context/files/list.ts';
import { stemOf } from '../../src/packs/context/search/english.ts';
import { succeeds } from '../support/installed.js';
import { Sandbox } from '../support/sandbox.js';

const FIRST = 5;
const TARGET = 0.8;

async function tackle(sandbox, question) {
  const { stdout } = await succeeds(sandbox.tackle('search', question, '--format', 'json'));
  return JSON.parse(stdout).results.map(({ file }) => file);
}

/**
 * A skilled user's grep: source files only, no tests or examples, no stop words, and each word cut to its stem.
 * Files rank by how many of the words they have, then by matching lines.
 */
function grep(sandbox, files, question) {
  const stems = question
    .toLowerCase()
    .match(/[a-z\d]{2,}/g)
    .filter(stemOf)
    .map((word) => (word.startsWith(stemOf(word)) ? stemOf(word) : word));
  const tallies = files.map((file) => ({ file, words: 0, lines: 0 }));
  for (const stem of new Set(stems)) {
    const options = { cwd: sandbox.project, env: sandbox.variables, encoding: 'utf8' };
    const counts = spawnSync('grep', ['-ich', stem, ...files], options)
      .stdout.trim()
      .split('\n');
    for (const [index, count] of counts.map(Number).entries()) {
      tallies[index].words += Math.sign(count);
      tallies[index].lines += count;
    }
  }
  return tallies.sort((a, b) => b.words - a.words || b.lines - a.lines).map(({ file }) => file);
}

async function ranksIn(codebase, questions) {
  const sandbox = new Sandbox();
  cpSync(codebaseFolder(codebase), sandbox.project, { recursive: true });
  const sources = listFiles(sandbox.project).filter(
    (path) => isIndexable(path) && languageOf(path) && !isTest(path) && !isExample(path),
  );
  const ranks = [];
  for (const [question, right] of Object.entries(questions)) {
    const rankIn = (files) => files.findIndex((file) => right.includes(file)) + 1 || Infinity;
    ranks.push({
      tackle: rankIn(await tackle(sandbox, question)),
      grep: rankIn(grep(sandbox, sources, question)),
    });
  }
  return ranks;
}

const share = (ranks, tool, first) => ranks.filter((rank) => rank[tool] <= first).length / ranks.length;

function report(name, ranks) {
  const figures = (tool) =>
    [FIRST, 1]
      .map((first) => `${(100 * share(ranks, tool, first)).toFixed(0)}% in the first ${first}`)
      .join(', ');
  console.log(`${name}, ${ranks.length} questions. tackle: ${figures('tackle')}. grep: ${figures('grep')}.`);
}

for (const set of ['tuning', 'held-out']) {
  const codebases = JSON.parse(
    readFileSync(new URL(`../data/questions/${set}.json`, import.meta.url), 'utf8'),
  );
  const all = [];
  for (const [codebase, questions] of Object.entries(codebases)) {
    const ranks = await ranksIn(codebase, questions);
    report(`  ${codebase}`, ranks);
    all.push(...ranks);
  }
  report(set, all);
  if (set === 'held-out')
    console.log(
      `At least ${100 * TARGET}% in the first ${FIRST}: ${share(all, 'tackle', FIRST) >= TARGET ? 'met' : 'MISSED'}`,
    );
}
