import type { Variables } from '../../platform/environment';
import type { HookFacts, Matcher } from '../hook-facts';
import { onlyInInput } from '../input-variables';
import { nestedHooks } from '../nested-hooks';
import { matchesAny, readPattern } from '../patterns';
import { anything, object, orNull, text } from '../shapes';
import { events, eventsByOtherName } from './events';
import payloads from './generated/payloads.json';
import { mistakenTools, toolFor, tools } from './tools';

const VARIABLES = new Map(
  Object.entries({
    GEMINI_PROJECT_DIR: 'The folder in which the session started.',
    GEMINI_CWD: 'The same as GEMINI_PROJECT_DIR.',
    CLAUDE_PROJECT_DIR: 'The same as GEMINI_PROJECT_DIR.',
    GEMINI_SESSION_ID: 'The id of the session.',
    GEMINI_PLANS_DIR: "The folder for the session's plans.",
  }),
);

const command = object(
  {
    type: text('The kind of handler.'),
    command: { ...text('The command, which bash runs.'), demand: { words: 'some text', isMet: Boolean } },
    name: anything('What hooksConfig.disabled and the messages call this hook.'),
    description: anything('What the hook is for.'),
    timeout: anything('How many milliseconds the hook may take.'),
    env: anything('Further variables for the command.'),
  },
  ['command'],
  'Runs a command, with the event as JSON on its standard input.',
);

export const hookFormat = nestedHooks({
  group: object(
    {
      matcher: orNull(
        text('Which occurrences run these hooks: a regular expression for tools, and else one exact word.'),
      ),
      hooks: { types: ['array'], description: 'The handlers to run.' },
      sequential: anything('Runs the hooks of this event one after another.'),
    },
    ['hooks'],
  ),
  tableKeys: ['enabled', 'disabled', 'notifications'],
});

export const hookFacts: HookFacts = {
  version: payloads.version,
  events,
  eventsByOtherName,
  tools,
  toolFor,
  mistakenTools,
  isMcpTool: (name) => /^(mcp(_(?!_)|$)|discovered_tool)/.test(name),
  malformedCosts: 'hook',
  takesLoneEntry: true,
  identityKeys: ['name', 'command'],
  shell: 'bash',
  handlers: new Map([['command', command]]),
  settings: object({}),
  timeoutUnit: { name: 'milliseconds', milliseconds: 1 },
  blockingExit: 2,
  failuresBlock: true,
  blockAdvice: 'Answer with "decision": "deny" and a "reason".',
  answerAdvice:
    'It is shown to the user. On SessionStart, BeforeAgent and AfterTool, JSON with "additionalContext" in "hookSpecificOutput" reaches the model.',
  variables: {
    set: VARIABLES,
    project: 'GEMINI_PROJECT_DIR',
    projectWord: '${GEMINI_PROJECT_DIR}',
    pasted: [...VARIABLES.keys()],
    portableProjectWord: '.',
    fillsDefaults: true,
    root: 'extensionPath',
    pluginOnly: ['extensionPath', 'workspacePath'],
    runsWithoutPlugin: true,
    mistakenForRoot: ['CLAUDE_PLUGIN_ROOT', 'PLUGIN_ROOT'],
    onlyInInput,
  },
  payloads,
  readMatcher,
  matches,
};

export function projectVariables(project: string): Variables {
  return { GEMINI_PROJECT_DIR: project, GEMINI_CWD: project, CLAUDE_PROJECT_DIR: project };
}

function readMatcher(written: string, event: string): Matcher {
  const matcher = written.trim();
  if (matcher === '' || matcher === '*') return { kind: 'all' };
  if (!events.get(event)?.aboutCall) return { kind: 'word' };
  return /^\w+(\|\w+)*$/.test(matcher) ? { kind: 'names', names: matcher.split('|') } : readPattern(matcher);
}

/** On a tool event, even plain names match as parts of a longer one. */
function matches(matcher: string, name: string, event: string): boolean {
  const { kind } = readMatcher(matcher, event);
  if (kind === 'names' || kind === 'pattern') return matchesAny(matcher.trim(), [name]);
  return kind === 'all' || matcher.trim() === name;
}
