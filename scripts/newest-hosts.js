// Runs the tests of the hosts on their newest versions, lists the facts that no longer hold, and puts the pinned ones back.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { installPackages } from './lib/packages.js';
import { CACHE, npm, ROOT, run } from './lib/run.js';
import { offlinePrefix } from './lib/system.js';

const HOSTS = ['@anthropic-ai/claude-code', '@openai/codex', '@google/gemini-cli', '@github/copilot'];
const [FOLDER, REPORT] = [join(ROOT, 'test/hosts'), join(CACHE, 'newest-hosts.json')];

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));

installPackages();
run(process.execPath, ['scripts/build.js']);
mkdirSync(CACHE, { recursive: true });
rmSync(REPORT, { force: true });
try {
  const newest = HOSTS.map((name) => `${name}@latest`);
  npm(
    ['install', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error', ...newest],
    { cwd: FOLDER },
  );
  for (const name of HOSTS) {
    const [pinned, { version }] = [
      readJson(FOLDER, 'package.json').dependencies[name],
      readJson(FOLDER, 'node_modules', name, 'package.json'),
    ];
    console.log(`${name}: ${version === pinned ? `${pinned}, as pinned` : `${pinned} → ${version}`}`);
  }
  const mocha = [
    'node_modules/mocha/bin/mocha.js',
    'test/hosts/**/*.test.js',
    '--ignore',
    '**/node_modules/**',
  ];
  const reporter = ['--reporter', 'json', '--reporter-option', `output=${REPORT}`];
  const [program, ...args] = [
    ...offlinePrefix(),
    process.execPath,
    ...mocha,
    ...reporter,
    ...process.argv.slice(2),
  ];
  spawnSync(program, args, { cwd: ROOT, stdio: 'inherit' });
} finally {
  installPackages('test/hosts');
}

const { passes, failures } = readJson(REPORT);
for (const { file, fullTitle, err } of failures)
  console.log(
    `\nChanged: ${fullTitle}\n  ${relative(ROOT, file ?? ROOT)}\n  ${err.message.slice(0, 600).replaceAll('\n', '\n  ')}`,
  );
console.log(`\n${passes.length} facts hold, ${failures.length} changed`);
process.exitCode = Number(failures.length > 0);
