// Blocks shell commands that destroy work. It catches slips, and is no sandbox.
// Yours to edit. Its tests are in .tackle/tests/guard-commands.yaml.
const { sep } = require('node:path');
const { guard } = require('./lib/hook.cjs');

guard(({ command, cwd, project }) => {
  if (!command?.trim()) return undefined;
  // Loaded in here, so that a missing library is reported like any other failure.
  const { objectionTo } = require('./lib/safety-net.min.cjs');
  const { writesOf } = require('./lib/file-writes.min.cjs');

  const objection = objectionTo(command, cwd);
  if (objection) return objection;

  // The library lets `rm -r` pass, and `rm -rf` within the working folder.
  const removed = writesOf(command, cwd).flatMap(({ path, removesFolder }) => (removesFolder ? path : []));
  if (removed.length === 0) return undefined;
  if (objectionTo(`rm -rf ${removed.map(quoted).join(' ')}`, cwd))
    return 'It would delete the working folder, or one outside it. Ask the user to do that.';
  const tracked = firstTracked(
    removed.filter((path) => path.startsWith(project + sep)),
    project,
  );
  return (
    tracked && `It would delete ${tracked}, which git tracks. Use "git rm -r", which spares uncommitted work.`
  );
});

function quoted(path) {
  return `'${path.replaceAll("'", `'\\''`)}'`;
}

function firstTracked(paths, cwd) {
  if (paths.length === 0) return undefined;
  const { spawnSync } = require('node:child_process');
  return spawnSync('git', ['ls-files', '-z', '--', ...paths], { cwd, encoding: 'utf8' }).stdout?.split(
    '\0',
  )[0];
}
