// Runs the tests when the agent wants to stop, and sends it back once if they fail.
// Yours to edit. Its tests are in .tackle/tests/test-before-stop.yaml.
const { spawnSync } = require('node:child_process');
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { handle, tellUser } = require('./lib/hook.cjs');

// The first file that the project has, with that text in it, picks the command.
const COMMANDS = [
  ['package.json', /"test"\s*:\s*"(?!echo \\"Error: no test)/, 'npm test'],
  ['Makefile', /^test\s*:/m, 'make test'],
  ['Cargo.toml', /^/, 'cargo test'],
  ['go.mod', /^/, 'go test ./...'],
  ['uv.lock', /"pytest"/, 'uv run pytest'],
  ['pyproject.toml', /pytest/, 'pytest'],
  ['pytest.ini', /^/, 'pytest'],
];
// Keep it below the hook's timeout in the host's settings.
const MAX_SECONDS = 280;

handle(({ input, project }) => {
  // The agent has been sent back already. Without this test it might never stop.
  if (input.stop_hook_active || input.agent_id) return undefined;

  const holds = (path, text) => existsSync(path) && text.test(readFileSync(path, 'utf8'));
  const [, , command] = COMMANDS.find(([name, text]) => holds(join(project, name), text)) ?? [];
  if (!command)
    return tellUser('No tests were run. Name your command in .tackle/recipes/test-before-stop.cjs.');

  const { status, error, stdout } = spawnSync(`${command} 2>&1`, {
    cwd: project,
    shell: true,
    env: { ...process.env, CI: '1', NO_COLOR: '1' }, // Or a test runner may wait for changes.
    encoding: 'utf8',
    maxBuffer: Infinity,
    timeout: MAX_SECONDS * 1000,
  });
  if (error) return tellUser(`"${command}" did not finish: ${error.message}`);
  if (status === 0) return undefined;
  return {
    decision: 'block',
    reason: `The tests fail. Fix them, or say why you cannot.\n\n$ ${command}\n${stdout.slice(-4000)}`,
  };
});
