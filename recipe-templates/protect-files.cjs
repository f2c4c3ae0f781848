// Blocks writes to the files below, by an edit tool or a plain shell command. It catches slips, and is no sandbox.
// Yours to edit. Its tests are in .tackle/tests/protect-files.yaml.
const { guard } = require('./lib/hook.cjs');

// As in .gitignore: a name matches in any folder, a path starts at the project's top, and ! makes an exception.
const PROTECTED = [
  '.env',
  '.env.*',
  '!.env.example',
  '!.env.sample',
  '!.env.template',
  '*.lock',
  'bun.lockb',
  'go.sum',
  'npm-shrinkwrap.json',
  'package-lock.json',
  'packages.lock.json',
  'pnpm-lock.yaml',
];

guard(({ files, command, cwd, project }) => {
  // Loaded in here, so that a missing library is reported like any other failure.
  const { isListed, writesOf } = require('./lib/file-writes.min.cjs');

  const written = command ? writesOf(command, cwd).map(({ path }) => path) : files;
  const file = written.find((path) => isListed(path, PROTECTED, project));
  return file && `${file} is protected. Let the tool that owns it change it, or ask the user.`;
});
