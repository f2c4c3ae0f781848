// Sets up whatever is missing, then runs the linters and the suites: all of them, or the suites and test files named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { codeServerCommand } from './lib/code-server.js';
import { installPackages } from './lib/packages.js';
import { ROOT } from './lib/run.js';
import { chromiumPath, offlinePrefix, requireTmux } from './lib/system.js';
import { build, packageVsix } from './lib/vsix.js';

const IN_PARALLEL = ['--parallel', `--jobs=${Math.min(4, availableParallelism())}`];

const MOCHA = 'node_modules/mocha/bin/mocha.js';

const mocha = (folder, ...options) => [
  MOCHA,
  '--forbid-only',
  '--forbid-pending',
  ...options,
  `test/${folder}/**/*.test.js`,
  '--ignore',
  '**/node_modules/**',
];

const CHECKS = {
  eslint: ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.'],
  prettier: ['node_modules/prettier/bin/prettier.cjs', '--check', '.'],
  types: ['node_modules/typescript/bin/tsc'],
};
const SUITES = {
  unit: mocha('unit', ...IN_PARALLEL),
  cli: mocha('cli', ...IN_PARALLEL),
  portable: mocha('portable'),
  package: mocha('package'),
  hosts: mocha('hosts', ...IN_PARALLEL),
  extension: ['test/extension/run.js'],
  ui: mocha('ui'),
};

const all = { ...CHECKS, ...SUITES };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(all);
/** A file such as `test/cli/check.test.js` gets the set-up of its suite. */
const jobs = asked.map((given) => {
  const [, suite] = /(?:^|[\\/])test[\\/](\w+)[\\/].+\.test\.js$/.exec(given) ?? [];
  const isFile = suite !== undefined && suite !== 'extension';
  return { title: given, name: suite ?? given, args: isFile ? [MOCHA, resolve(given)] : all[suite ?? given] };
});
const names = jobs.map(({ name }) => name);
const totals = { passed: 0, failed: 0 };

try {
  if (!names.every((name) => name in all))
    throw new Error(`Choose from ${Object.keys(all).join(', ')}, or name a test file.`);
  await setUp();
  const offline = offlinePrefix();
  for (const { title, name, args } of jobs) {
    console.log(`\n== ${title}`);
    // An install from git fetches the build's packages.
    const prefix = name === 'package' ? [] : offline;
    const { code, output } = await runShowing([...prefix, process.execPath, ...args]);
    const counted = (word) =>
      [...output.matchAll(new RegExp(`^ *(\\d+) ${word}`, 'gm'))].reduce((sum, [, n]) => sum + Number(n), 0);
    // A suite that could not start has no failing test to show for it.
    const isSound = code === 0 && (name in CHECKS || counted('passing') > 0);
    totals.passed += counted('passing');
    totals.failed += counted('failing') || Number(!isSound);
  }
} catch (error) {
  console.error(error);
  totals.failed++;
}
console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = Number(totals.failed > 0);

async function setUp() {
  if (names.includes('ui')) await packageVsix();
  else build();
  if (names.some((name) => ['cli', 'hosts', 'ui'].includes(name))) installPackages('test/hosts');
  if (names.includes('hosts')) requireTmux();
  if (names.includes('extension') || names.includes('ui')) {
    codeServerCommand();
    process.env.CHROMIUM = await chromiumPath();
  }
}

async function runShowing([program, ...args]) {
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, FORCE_COLOR: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
    process.stdout.write(text);
  });
  const [code] = await once(child, 'close');
  return { code, output };
}
