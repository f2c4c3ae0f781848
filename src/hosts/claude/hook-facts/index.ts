import type { HookFacts } from '../../hook-facts';
import { nestedHooks } from '../../nested-hooks';
import payloads from '../generated/payloads.json';
import { gitBashOf } from '../git-bash';
import { events, eventsByOtherName } from './events';
import { group, handlers } from './handlers';
import { matches, readMatcher } from './matcher';
import { settings } from './settings';
import { currentNames, toolFor, tools } from './tools';
import { variables } from './variables';

export const hookFormat = nestedHooks({ group });

export const hookFacts: HookFacts = {
  version: payloads.version,
  events,
  eventsByOtherName,
  tools,
  toolFor,
  isMcpTool: (name) => /^mcp__(?!(?:(?!__)[\w-])+$)/.test(name),
  malformedCosts: 'strict',
  stripsUnknownKeys: true,
  identityKeys: ['type', 'command', 'args', 'shell', 'url', 'prompt', 'server', 'tool', 'input', 'if'],
  shell: '/bin/sh',
  gitBashOf,
  drift: { folder: "the agent's current folder", when: 'once the agent has used cd' },
  handlers,
  settings,
  timeoutUnit: { name: 'seconds', milliseconds: 1000 },
  blockingExit: 2,
  blockAdvice: 'To block, answer with "decision": "block" and a "reason".',
  answerAdvice:
    'Print JSON: "systemMessage" is shown to the user, and "additionalContext" in "hookSpecificOutput" reaches the model.',
  variables,
  payloads,
  absoluteFields: ['tool_input.file_path'],
  transcriptMessageKey: 'message',
  mistakenTools: currentNames,
  readMatcher,
  matches,
};
