// Starts the `tackle` command from Tackle's runtime, so that skills and the plugin reach it when it is not on PATH.
// @tackle-version 0.1.0
const { existsSync, readFileSync, statSync } = require('node:fs');
const { dirname, resolve } = require('node:path');

const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
const cli = resolve(home, 'runtime/dist/cli.cjs');
const missing =
  "Tackle's runtime is not on this machine. " +
  'To get it, open the project in VS Code with the Tackle extension, or run `tackle install`.';

if (existsSync(cli)) {
  process.chdir(folderToWorkIn());
  require(cli);
} else if (process.argv[2] === 'hook') {
  console.log(JSON.stringify(process.argv.includes('session-start') ? { systemMessage: missing } : {}));
  process.stdin.resume(); // The host reports an error if its input is not read.
} else {
  console.error(missing);
  process.exitCode = 1;
}

// The agent may have changed folder. In a worktree, it means the code and the tasks there.
function folderToWorkIn() {
  const isAboutCode = ['search', 'pack', 'callers', 'audit', 'structure'].includes(process.argv[2]);
  for (let folder = process.cwd(); folder !== dirname(folder); folder = dirname(folder)) {
    const git = resolve(folder, '.git');
    const pointer = statSync(git, { throwIfNoEntry: false })?.isFile() ? readFileSync(git, 'utf8') : '';
    if (isAboutCode && (pointer || existsSync(resolve(folder, '.tackle/lock.json')))) return folder;
    if (process.argv[2] === 'task' && /worktrees\/[^/]+$/.test(pointer)) return '.';
  }
  // A plugin's copy of this file is in no project.
  const project = resolve(process.argv[1], '../../..');
  return existsSync(resolve(project, '.tackle/lock.json')) ? project : '.';
}
