import type { Rule } from '../rule';
import { alsoBlocks } from './support/launches';
import { eventFactsOf, isShared } from './support/table';

/** Where a handler needs its `command`, the lack of one is a fault of shape. */
export const commandPlatform: Rule = {
  id: 'command-platform',
  *check(file, { environment }) {
    const { title, hookFacts } = file.host;
    const isOnWindows = environment.platform === 'win32';
    if (hookFacts.handlers.get('command')?.required?.includes('command') || (isOnWindows && !isShared(file)))
      return;
    for (const hook of file.hooks.filter((each) => eventFactsOf(file, each))) {
      const { command, windowsCommand: span } = hook.nodes;
      if (command || !span) continue;
      const message = `Its command is only for Windows, so ${title} fails to run this hook on Linux and macOS.${alsoBlocks(file, { hook })} Add one for them.`;
      yield { severity: isOnWindows ? 'warning' : 'error', span, hooks: [hook], message };
    }
  },
};
