// `tackle check` on a real collection: against `claude plugin validate`, and against ten times the files.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { COLLECTION } from '../../scripts/lib/collection.js';
import { claudeCommand } from '../support/claude.js';
import { jsonOf, succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox, tempFolder } from '../support/sandbox.js';

const ROUNDS = 15;
const COPIES = 10;
const TARGET = 0.5;
const MAX_GROWTH = 12;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const verdict = (isMet) => (isMet ? 'met' : 'MISSED');

const unpacked = tempFolder();
execFileSync('tar', ['-xzf', COLLECTION, '-C', unpacked, '--strip-components=1']);
const definitions = [
  ...readdirSync(join(unpacked, 'skills')).map((name) => `skills/${name}/SKILL.md`),
  ...readdirSync(join(unpacked, 'agents')).map((name) => `agents/${name}`),
];

/** A plugin with the collection's skills and agents, each copy under names of its own. */
function plugin(copies, change = (text) => text) {
  const sandbox = new Sandbox({ '.claude-plugin/plugin.json': { name: 'ecc', version: '1.0.0' } });
  for (let copy = 0; copy < copies; copy++) {
    for (const path of definitions) {
      const target = path.replace('/', `/c${copy}-`);
      // A skill comes with the files that it refers to.
      if (path.startsWith('skills/'))
        cpSync(join(unpacked, dirname(path)), sandbox.path(dirname(target)), { recursive: true });
      const text = readFileSync(join(unpacked, path), 'utf8');
      sandbox.write({ [target]: change(text.replace(/^name: /m, `$&c${copy}-`)) });
    }
  }
  return sandbox;
}

// With a fault in every file, each program must name every file.
const faulty = plugin(1, (text) => text.replace('\n', '\nx: [a\n"b\n'));
const { contents } = JSON.parse((await claudeCommand(faulty, ['plugin', 'validate', '.', '--json'])).stdout);
const { findings } = await jsonOf(faulty, 'check');
for (const named of [contents, findings.filter(({ severity }) => severity === 'error')])
  assert.equal(new Set(named.map(({ file }) => file)).size, definitions.length);

const [small, large] = [plugin(1), plugin(COPIES)];
assert.equal((await jsonOf(large, 'check')).files, COPIES * definitions.length);
const RUNS = {
  [`claude plugin validate, ${definitions.length} files`]: () =>
    claudeCommand(small, ['plugin', 'validate', '.']),
  // As in CI, where nothing is left of V8's code from an earlier run.
  [`the first tackle check, ${definitions.length} files`]: () => {
    rmSync(join(REPOSITORY, 'compiled'), { recursive: true, force: true });
    return small.tackle('check');
  },
  [`tackle check, ${definitions.length} files`]: () => small.tackle('check'),
  [`tackle check, ${COPIES * definitions.length} files`]: () => large.tackle('check'),
};

const times = Object.keys(RUNS).map(() => []);
// In turns, so that a busy moment on the machine falls on all alike.
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, run] of Object.values(RUNS).entries()) {
    const started = performance.now();
    await succeeds(run());
    times[index].push(performance.now() - started);
  }
}

const medians = times.map(median);
const [validate, first, once, tenfold] = medians;
console.log(`\nFrom start to exit (median of ${ROUNDS} runs):`);
console.table(
  Object.fromEntries(Object.keys(RUNS).map((name, index) => [name, { ms: Math.round(medians[index]) }])),
);
console.log(
  `Against validate: ${(once / validate).toFixed(2)}. The target of ${TARGET} is ${verdict(once <= TARGET * validate)}.`,
);
console.log(
  `The first run: ${(first / validate).toFixed(2)}. The limit of 1 is ${verdict(first < validate)}.`,
);
console.log(
  `With ${COPIES} times the files: ${(tenfold / once).toFixed(1)}. The target of ${MAX_GROWTH} is ${verdict(tenfold <= MAX_GROWTH * once)}.`,
);
