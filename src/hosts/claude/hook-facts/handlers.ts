import type { ObjectShape, Shape } from '../../hook-facts';
import { object, objectFrom, text } from '../../shapes';
import shapes from '../generated/shapes.json';

export const group = object(
  {
    matcher: text('Which occurrences of the event run these hooks: exact names, or a regular expression.'),
    hooks: { types: ['array'], description: 'The handlers to run, all at once.' },
  },
  ['hooks'],
);

const TYPES: Record<string, string> = {
  command: 'Runs a command, with the event as JSON on its standard input.',
  http: 'Posts the event as JSON to a URL.',
  mcp_tool: 'Calls a tool of an MCP server.',
  prompt: 'Asks a model for a yes or a no.',
  agent: 'Has a subagent with tools check something.',
};

const KEYS: Record<string, string> = {
  type: 'The kind of handler.',
  if: 'One permission rule, such as Bash(git commit:*), that a tool call must meet.',
  timeout: 'How many seconds the hook may take.',
  statusMessage: 'What the spinner says while the hook runs.',
  once: 'Removes the hook of a skill after its first run.',
  onFailure: 'Whether a hook that fails also blocks.',
  command: 'The shell command; with args, the program alone.',
  args: 'Starts the program with these arguments and no shell.',
  shell: 'The shell; outside Windows, bash means /bin/sh.',
  async: 'Runs the hook in the background, where it cannot block.',
  asyncRewake: 'Runs the hook in the background, and wakes the model if it exits with 2.',
  rewakeMessage: 'What the model is told before the output of a hook that wakes it.',
  rewakeSummary: 'What the user is shown when the hook wakes the model.',
  url: 'Where the event is posted.',
  headers: 'Headers to send, in which $NAME stands for an allowed variable.',
  allowedEnvVars: 'The variables that headers may use.',
  server: 'The name of a configured MCP server.',
  tool: 'The tool to call.',
  input: 'The arguments of the call, in which ${a.b} stands for a field of the event.',
  prompt: 'What the model is asked; $ARGUMENTS stands for the input of the hook.',
  model: 'The model that answers.',
  continueOnBlock: 'Lets the agent go on with the reason after the model has said no.',
};

export const handlers = new Map(
  Object.entries(shapes.handlers).map(([type, generated]): [string, ObjectShape] => {
    const shape = objectFrom(generated);
    const keys = Array.from(shape.keys, ([key, inner]): [string, Shape] => [
      key,
      { ...inner, description: KEYS[key], ...(key === 'once' && { onlyInSkills: true }) },
    ]);
    return [type, { ...shape, keys: new Map(keys), description: TYPES[type] }];
  }),
);
