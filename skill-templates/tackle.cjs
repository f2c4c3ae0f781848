// Starts the `tackle` command from Tackle's runtime, so that skills and the plugin reach it when it is not on PATH.
// @tackle-version 0.2.0
const { existsSync, mkdirSync, statSync, writeFileSync } = require('node:fs');
const { dirname, resolve } = require('node:path');

const home = process.env.TACKLE_HOME || `${require('node:os').homedir()}/.tackle`;
const cli = resolve(home, 'runtime/dist/cli.cjs');
const missing =
  "Tackle's runtime is not on this machine. " +
  "To get it, install Tackle's .vsix in VS Code, and run Tackle: Install Components. " +
  "A teammate who uses Tackle has that file, and `npm run package` makes it in a clone of Tackle's repository.";

if (existsSync(cli)) {
  process.env.TACKLE_CALLED_FROM = process.cwd();
  process.chdir(folderToWorkIn());
  require(cli);
} else if (process.argv[2] === 'hook') {
  const isDue = process.argv.includes('SessionStart') && isFirstNotice();
  console.log(JSON.stringify(isDue ? { systemMessage: missing } : {}));
  process.stdin.resume(); // The host reports an error if its input is not read.
} else {
  console.error(missing);
  process.exitCode = 1;
}

function isFirstNotice() {
  try {
    mkdirSync(home, { recursive: true });
    writeFileSync(resolve(home, 'notice-shown'), '', { flag: 'wx' });
    return true;
  } catch {
    return false;
  }
}

// The agent may have changed folder. In a worktree, it means the code there, and the tasks that its hooks tell of.
function folderToWorkIn() {
  const isAboutCode = ['search', 'pack', 'callers', 'audit', 'structure'].includes(process.argv[2]);
  for (let folder = process.cwd(); isAboutCode && folder !== dirname(folder); folder = dirname(folder)) {
    const git = statSync(resolve(folder, '.git'), { throwIfNoEntry: false });
    if (existsSync(resolve(folder, '.tackle/lock.json')) || git?.isFile()) return folder;
  }
  // A plugin's copy of this file is in no project.
  const project = resolve(process.argv[1], '../../..');
  return existsSync(resolve(project, '.tackle/lock.json')) ? project : '.';
}
