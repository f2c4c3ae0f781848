import type { ObjectShape, Shape } from '../../hook-facts';
import { flag, object, oneOf, table, text, texts } from '../../shapes';

export const group = object(
  {
    matcher: text('Which occurrences of the event run these hooks: exact names, or a regular expression.'),
    hooks: { types: ['array'], description: 'The handlers to run, all at once.' },
  },
  ['hooks'],
);

const COMMON: Record<string, Shape> = {
  type: text('The kind of handler.'),
  if: text('One permission rule, such as Bash(git commit:*), that a tool call must meet.'),
  timeout: {
    types: ['number'],
    demand: { words: 'a number above 0', isMet: (value) => Number(value) > 0 },
    description: 'How many seconds the hook may take.',
  },
  statusMessage: text('What the spinner says while the hook runs.'),
  once: { ...flag('Removes the hook of a skill after its first run.'), onlyInSkills: true },
};

const ON_FAILURE = oneOf(['continue', 'block'], 'Whether a hook that fails also blocks.');
const PROMPT = text('What the model is asked; $ARGUMENTS stands for the input of the hook.');
const MODEL = text('The model that answers.');

export const handlers = new Map(
  Object.entries<ObjectShape>({
    command: object(
      {
        ...COMMON,
        command: text('The shell command; with args, the program alone.'),
        args: texts('Starts the program with these arguments and no shell.'),
        shell: oneOf(['bash', 'powershell'], 'The shell; outside Windows, bash means /bin/sh.'),
        async: flag('Runs the hook in the background, where it cannot block.'),
        asyncRewake: flag('Runs the hook in the background, and wakes the model if it exits with 2.'),
        rewakeMessage: text('What the model is told before the output of a hook that wakes it.'),
        rewakeSummary: text('What the user is shown when the hook wakes the model.'),
        onFailure: ON_FAILURE,
      },
      ['command'],
      'Runs a command, with the event as JSON on its standard input.',
    ),
    http: object(
      {
        ...COMMON,
        url: {
          ...text('Where the event is posted.'),
          demand: { words: 'a whole URL', isMet: (value) => URL.canParse(String(value)) },
        },
        headers: table(text(), 'Headers to send, in which $NAME stands for an allowed variable.'),
        allowedEnvVars: texts('The variables that headers may use.'),
        onFailure: ON_FAILURE,
      },
      ['url'],
      'Posts the event as JSON to a URL.',
    ),
    mcp_tool: object(
      {
        ...COMMON,
        server: text('The name of a configured MCP server.'),
        tool: text('The tool to call.'),
        input: table(
          undefined,
          'The arguments of the call, in which ${a.b} stands for a field of the event.',
        ),
      },
      ['server', 'tool'],
      'Calls a tool of an MCP server.',
    ),
    prompt: object(
      {
        ...COMMON,
        prompt: PROMPT,
        model: MODEL,
        continueOnBlock: flag('Lets the agent go on with the reason after the model has said no.'),
      },
      ['prompt'],
      'Asks a model for a yes or a no.',
    ),
    agent: object(
      { ...COMMON, prompt: PROMPT, model: MODEL },
      ['prompt'],
      'Has a subagent with tools check something.',
    ),
  }),
);
