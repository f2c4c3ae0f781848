// Drives a host's terminal UI in a tmux server of its own, which inherits only the sandbox's variables.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { tempFolder } from './sandbox.js';
import { eventually } from './wait.js';

/** How long a key gets to take effect before it is pressed again. A dialog ignores keys that come as it opens. */
const KEY_MS = 1500;

/** `prompt` matches the start of the line for input, and `onClose` runs after the host has been ended. */
export async function openTerminal(sandbox, command, { env, prompt, onClose }) {
  const server = ['-u', '-f', '/dev/null', '-S', join(tempFolder(), 'tmux')];
  const tmux = (...words) => sandbox.run('tmux', [...server, ...words], { env });
  const screen = async () => (await tmux('capture-pane', '-p', '-J')).stdout.replace(/\s+$/gm, '');
  const input = async () => (await screen()).split('\n').findLast((line) => prompt.test(line)) ?? '';
  const pressUntil = (key, check) =>
    eventually(async () => {
      await tmux('send-keys', key);
      await eventually(check, KEY_MS);
    });
  const terminal = {
    shows: (pattern) => eventually(async () => assert.match(await screen(), pattern)),

    async submit(text) {
      await terminal.shows(prompt);
      await tmux('set-buffer', '--', text, ';', 'paste-buffer', '-p');
      await eventually(async () => assert.ok((await input()).includes(text), await screen()));
      await pressUntil('Enter', async () => assert.ok(!(await input()).includes(text), await screen()));
    },

    /** Waits for `pattern` to show, and presses the key that takes it away. */
    async answer(pattern, key) {
      await terminal.shows(pattern);
      await pressUntil(key, async () => assert.doesNotMatch(await screen(), pattern));
    },

    close: () => tmux('kill-server').finally(onClose),
  };
  await tmux(
    'new-session',
    '-d',
    '-x',
    '130',
    '-y',
    '80',
    '--',
    ...command,
    ';',
    'set',
    '-s',
    'escape-time',
    '0',
  );
  return terminal;
}
