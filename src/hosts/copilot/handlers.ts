import type { ObjectShape, Shape } from '../hook-facts';
import { anything, object, table, text, texts } from '../shapes';

export const MATCHER: Shape = {
  ...text(
    "A regular expression for the whole name. By VS Code's docs, the Local agent of its chat ignores matchers.",
  ),
  demand: { words: 'some text', isMet: Boolean },
};

const SECONDS: Shape = {
  types: ['number'],
  demand: { words: 'a number above 0', isMet: (value) => Number(value) > 0 },
  description: 'How many seconds the hook may take. After that, a call goes ahead.',
};

const COMMON = {
  type: text('The kind of handler. Without it, a command.'),
  // Whether it is checked depends on the event.
  matcher: anything(MATCHER.description),
  timeoutSec: SECONDS,
  timeout: { ...SECONDS, description: 'The same as timeoutSec.' },
} satisfies Record<string, Shape>;

const PROCESS = {
  ...COMMON,
  cwd: text("The folder to run in, from the repository's root."),
  env: table(text(), 'Further variables, with their values as they are written.'),
};

export const SHELL_KEYS = {
  bash: text('The command on Linux and macOS.'),
  powershell: text('The command on Windows.'),
  command: text('The command on each system that has no key of its own.'),
  linux: text('The command on Linux.'),
  osx: text('The command on macOS.'),
  windows: text('The command on Windows.'),
};

const DIRECT_KEYS = {
  exec: text('A program to start with no shell.'),
  args: texts('The arguments for exec.'),
};

export const IN_SHELL = object({ ...PROCESS, ...SHELL_KEYS });

const LEFT_OUT: Shape = { types: [], demand: { words: 'left out beside "exec"', isMet: () => false } };
export const DIRECT = object(
  {
    ...PROCESS,
    ...DIRECT_KEYS,
    ...Object.fromEntries(Object.keys(SHELL_KEYS).map((key) => [key, LEFT_OUT])),
  },
  ['exec'],
);

export const handlers = new Map(
  Object.entries<ObjectShape>({
    command: object(
      { ...PROCESS, ...SHELL_KEYS, ...DIRECT_KEYS },
      [],
      'Runs a command, with the event as JSON on its standard input.',
    ),
    http: object(
      {
        ...COMMON,
        url: text('Where the event is posted.'),
        headers: table(text(), 'Headers to send, in which $NAME stands for an allowed variable.'),
        allowedEnvVars: texts('The variables that headers may use.'),
      },
      ['url'],
      'Posts the event as JSON to a URL.',
    ),
    prompt: object(
      { type: COMMON.type, prompt: text('The text or slash command to send.') },
      ['prompt'],
      'Sends a prompt as a new interactive session starts.',
    ),
  }),
);
