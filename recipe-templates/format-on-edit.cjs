// Runs the project's own formatter on each file that the agent has edited. It installs nothing.
// Yours to edit. Its tests are in .tackle/tests/format-on-edit.yaml.
const { spawnSync } = require('node:child_process');
const { existsSync, readFileSync, realpathSync } = require('node:fs');
const { dirname, join, sep } = require('node:path');
const { foldersUp, handle, tellUser } = require('./lib/hook.cjs');

// Each gives the command for a file, if the folder is set up for that formatter. The nearest folder wins.
const FORMATTERS = [
  (file, folder) => file.endsWith('.go') && read(folder, 'go.mod') && ['gofmt', '-w'],
  (file, folder) =>
    /\.pyi?$/.test(file) &&
    (read(folder, 'pyproject.toml').includes('[tool.black]')
      ? [inVenv(folder, 'black'), '--quiet']
      : usesRuff(folder) && [inVenv(folder, 'ruff'), 'format', '--force-exclude']),
  (file, folder) =>
    /\.([cm]?[jt]sx?|jsonc?|css)$/.test(file) &&
    fromNpm(folder, '@biomejs/biome', ['format', '--write', '--no-errors-on-unmatched']),
  (file, folder) =>
    !/\.(go|pyi?)$/.test(file) && fromNpm(folder, 'prettier', ['--write', '--ignore-unknown']),
];

handle(({ files, project }) => {
  const isInProject = (path) =>
    existsSync(path) && (realpathSync(path) + sep).startsWith(realpathSync(project) + sep);
  const failures = files
    .filter(isInProject)
    .map((file) => format(file, foldersUp(dirname(file)).filter(isInProject)));
  if (failures.some(Boolean)) tellUser(failures.filter(Boolean).join('\n'));
});

/** Returns what went wrong, if anything. */
function format(file, folders) {
  for (const folder of folders) {
    const command = FORMATTERS.map((commandFor) => commandFor(file, folder)).find(Boolean);
    if (!command) continue;
    const [program, ...args] = [...command, file];
    const { status, error, stderr } = spawnSync(program, args, { cwd: folder, timeout: 25_000 });
    return status !== 0 && `${file} was not formatted: ${String(error ?? stderr).slice(0, 500)}`;
  }
}

function fromNpm(folder, name, args) {
  const { dependencies, devDependencies } = JSON.parse(read(folder, 'package.json').trim() || '{}');
  if (!dependencies?.[name] && !devDependencies?.[name]) return undefined;
  const root = foldersUp(folder)
    .map((each) => join(each, 'node_modules', name))
    .find(existsSync);
  if (!root) throw new Error(`${name} is not installed.`);
  const { bin } = JSON.parse(read(root, 'package.json'));
  return [process.execPath, join(root, typeof bin === 'string' ? bin : Object.values(bin)[0]), ...args];
}

function usesRuff(folder) {
  return (
    read(folder, 'ruff.toml') ||
    read(folder, '.ruff.toml') ||
    read(folder, 'pyproject.toml').includes('[tool.ruff')
  );
}

function inVenv(folder, name) {
  return (
    [`.venv/bin/${name}`, `.venv/Scripts/${name}.exe`].map((path) => join(folder, path)).find(existsSync) ??
    name
  );
}

function read(folder, name) {
  return existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '';
}
