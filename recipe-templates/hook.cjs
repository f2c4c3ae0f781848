// Gives the scripts in the folder above one event for all hosts, and puts their answers in each host's form.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { basename, dirname, join, resolve } = require('node:path');

const SHELL_TOOLS = ['Bash', 'PowerShell', 'run_shell_command'];
const EDIT_TOOLS = ['Edit', 'Write', 'NotebookEdit', 'apply_patch', 'replace', 'write_file'];
const ROOT = resolve(__dirname, '../../..');
const script = basename(process.argv[1]);
const host = process.argv[2];

/** Blocks the call if `judge` returns a reason, and also if it fails. */
exports.guard = (judge) => {
  try {
    const event = readEvent();
    if (event && !event.input.tool_name) throw new Error('Its input names no tool.');
    const reason = event && judge(event);
    if (reason) print(denial(`Blocked by ${script}: ${reason}`));
  } catch (error) {
    const message = `${failure(error)} It blocks the call. Tell the user, who can repair it or switch it off.`;
    print({ ...denial(message), systemMessage: failure(error) });
  }
};

/** Prints the answer that `act` returns, if any. A failure holds nothing up. */
exports.handle = (act) => {
  try {
    const event = readEvent();
    const answer = event && act(event);
    if (answer) print(answer);
  } catch (error) {
    tellUser(failure(error));
  }
};

/** Shows the user a text, which the model does not get. It is the hook's whole answer. */
exports.tellUser = tellUser;

/** A folder, and then each one above it. */
exports.foldersUp = foldersUp;

function readEvent() {
  const input = JSON.parse(readFileSync(0, 'utf8').trim());
  if (isSecondCopy(input)) return undefined;
  const { tool_name: tool, tool_input: args } = input;
  const start = input.cwd ?? process.cwd();
  const cwd = resolve(start, args?.dir_path ?? '.');
  const files = EDIT_TOOLS.includes(tool) ? filesIn(args).map((path) => resolve(cwd, path)) : [];
  const command = files.length === 0 ? args?.command : undefined;
  if (SHELL_TOOLS.includes(tool) && typeof command !== 'string') throw new Error('The call has no command.');
  // In a worktree, that is the project.
  const project = foldersUp(start).find((folder) => existsSync(join(folder, '.tackle/recipes', script)));
  return { input, project: project ?? ROOT, cwd, command, files };
}

function filesIn(args) {
  const path = args.file_path ?? args.notebook_path ?? args.path;
  const patch = args.command ?? args.input ?? args;
  const files = path ? [path] : String(patch).match(/(?<=^\s*\*\*\* (?:\w+ File|Move to): ).*\S/gm);
  if (!files) throw new Error('The call names no file.');
  return files;
}

/** Copilot runs Claude Code's hooks as well as its own. Only its input has a timestamp. */
function isSecondCopy(input) {
  const folder = join(ROOT, '.github/hooks');
  if (host !== 'claude' || !input.timestamp || !existsSync(folder)) return false;
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .some((name) => readFileSync(join(folder, name), 'utf8').includes(`"node .tackle/recipes/${script} `));
}

function denial(reason) {
  if (host === 'gemini') return { decision: 'deny', reason };
  const decision = { permissionDecision: 'deny', permissionDecisionReason: reason };
  return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } };
}

function tellUser(message) {
  if (process.env.COPILOT_CLI) print({ type: 'progress', message });
  else print({ systemMessage: message });
}

function failure(error) {
  return `The hook ${script} could not run: ${String(error.message).split('\n')[0].replace(/\.?$/, '.')}`;
}

function foldersUp(folder) {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

function print(answer) {
  console.log(JSON.stringify(answer));
}
