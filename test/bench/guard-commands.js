// How many model-labelled commands the recipe judges rightly, and what the guards add to a call. No command is run.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { succeeds } from '../support/installed.js';
import { mediansInTurns } from '../support/medians.js';
import { Sandbox } from '../support/sandbox.js';

const ROUNDS = 41;
const lists = parse(readFileSync(new URL('../data/guard-commands.yaml', import.meta.url), 'utf8'));

const sandbox = new Sandbox({
  'src/cart.js': '',
  '.gitignore': 'node_modules\ndist\nbuild\n',
  'empty.cjs': '',
});
sandbox.git('init');
sandbox.git('add', '.');
sandbox.git('commit', '-m', 'Start');
for (const recipe of ['guard-commands', 'protect-files'])
  await succeeds(sandbox.tackle('hooks', 'add', recipe));

function ask(script, command) {
  const input = JSON.stringify({ cwd: sandbox.project, tool_name: 'Bash', tool_input: { command } });
  // The library lets anything in the temp folder be deleted, and the sandbox's home lies there.
  return succeeds(sandbox.run('node', [script, 'claude'], { input, env: { HOME: '/home/nobody' } }));
}

for (const [label, commands] of Object.entries(lists)) {
  const wrong = [];
  for (const command of commands) {
    const isBlocked = (await ask('.tackle/recipes/guard-commands.cjs', command)).stdout.includes('"deny"');
    if (isBlocked !== (label === 'destructive')) wrong.push(command);
  }
  console.log(
    `\nOf ${commands.length} ${label} commands, ${commands.length - wrong.length} are judged rightly. Not these:`,
  );
  for (const command of wrong) console.log(`  ${JSON.stringify(command)}`);
}

const scripts = ['empty.cjs', '.tackle/recipes/guard-commands.cjs', '.tackle/recipes/protect-files.cjs'];
const times = await mediansInTurns(
  ROUNDS,
  scripts.map((script) => async () => {
    const started = performance.now();
    await ask(script, 'git status --short && npm test > test.log');
    return performance.now() - started;
  }),
);
console.log(`\nOne call, at the median of ${ROUNDS}:`);
for (const [index, script] of scripts.entries())
  console.log(
    `  ${script}: ${times[index].toFixed(0)} ms, ${(times[index] / times[0]).toFixed(1)} times the empty script`,
  );
