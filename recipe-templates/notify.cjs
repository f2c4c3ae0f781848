// Tells you that the agent waits or is done: on the desktop or, where there is none, in the editor.
// Yours to edit. Its tests are in .tackle/tests/notify.yaml.
const { spawnSync } = require('node:child_process');
const { mkdirSync, renameSync, writeFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const { handle } = require('./lib/hook.cjs');

handle(({ input, project }) => {
  const isDone = ['Stop', 'AfterAgent'].includes(input.hook_event_name);
  if (isDone && input.agent_id) return; // Only a subagent is.
  const text = isDone ? 'The agent is done.' : 'The agent is waiting for you.';
  if (process.env.TACKLE_DRY_RUN || !showOnDesktop(basename(project), text)) showInEditor(project, text);
});

function showOnDesktop(title, text) {
  const onMac = [
    'on run argv',
    'display notification (item 2 of argv) with title (item 1 of argv)',
    'end run',
  ];
  const [program, ...args] =
    process.platform === 'darwin'
      ? ['osascript', ...onMac.flatMap((line) => ['-e', line]), '--']
      : ['notify-send', '--'];
  return spawnSync(program, [...args, title, text], { stdio: 'ignore', timeout: 3000 }).status === 0;
}

/** Tackle's extension shows this file whenever it is written. */
function showInEditor(project, text) {
  const folder = join(project, '.tackle/state');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const [name, content] of Object.entries({ '.gitignore': '*\n', 'notification.txt': text })) {
    // A rename follows no link, and no reader sees half a file.
    const draft = join(folder, `${name}.${process.pid}`);
    writeFileSync(draft, content, { flag: 'wx', mode: 0o600 });
    renameSync(draft, join(folder, name));
  }
}
