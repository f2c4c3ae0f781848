import { dirname } from 'node:path';
import type { Variables } from '../../platform/environment';
import type { HookFacts } from '../hook-facts';
import type { Plugin } from '../host';
import { onlyInInput } from '../input-variables';
import { object } from '../shapes';
import { events, eventsByOtherName } from './events';
import payloads from './generated/payloads.json';
import { handlers } from './handlers';
import { matches, readMatcher } from './matcher';
import { toolFor, tools } from './tools';

const VARIABLES = {
  COPILOT_PROJECT_DIR: "The repository's root.",
  CLAUDE_PROJECT_DIR: 'The same as COPILOT_PROJECT_DIR.',
  COPILOT_HOOK_DIR: 'The folder of the hooks file. Hooks in a settings file do not get it.',
  COPILOT_CLI: 'Always 1.',
  PLUGIN_ROOT: 'The folder of the plugin that defines the hook.',
  COPILOT_PLUGIN_ROOT: 'The same as PLUGIN_ROOT.',
  CLAUDE_PLUGIN_ROOT: 'The same as PLUGIN_ROOT.',
  COPILOT_PLUGIN_DATA: "A folder for a plugin's data.",
  CLAUDE_PLUGIN_DATA: 'The same as COPILOT_PLUGIN_DATA.',
};

export const hookFacts: HookFacts = {
  version: payloads.version,
  events,
  eventsByOtherName,
  tools,
  toolFor,
  mistakenTools: new Map([['Task', 'task']]),
  // It joins a server's name and a tool's with a hyphen.
  isMcpTool: (name) => /-|^mcp__/.test(name),
  malformedCosts: 'hook',
  ignoredKeys: new Map(
    Object.entries({
      if: 'so the hook runs for every call that its matcher takes. Do the test in the hook itself',
      args: 'and runs the command without them. Write them into the command',
      async: 'so the agent waits for the hook, and its answer counts',
      asyncRewake: 'so the agent waits for the hook, and its answer counts',
      shell: 'and runs the command in bash, or in PowerShell on Windows',
      enabled: 'so the hook runs whatever it says',
      disabled: 'so the hook runs whatever it says',
    }),
  ),
  shell: 'bash',
  powerShellKey: 'powershell',
  makesExecutable: true,
  handlers,
  settings: object({}),
  timeoutUnit: { name: 'seconds', milliseconds: 1000 },
  blockingExit: 2,
  blockAdvice:
    'To block a call, answer with "permissionDecision": "deny" and a "permissionDecisionReason". On a prompt or a stop, exit with 0 and answer with "decision": "block" and a "reason".',
  answerAdvice: 'JSON with "additionalContext" at its top reaches the model.',
  variables: {
    set: new Map(Object.entries(VARIABLES)),
    project: 'COPILOT_PROJECT_DIR',
    projectWord: '$COPILOT_PROJECT_DIR',
    portableProjectWord: '.',
    fillsForPowerShell: fillsIn,
    mistakenForProject: ['GEMINI_PROJECT_DIR'],
    root: 'PLUGIN_ROOT',
    pluginOnly: [],
    mistakenForRoot: [],
    onlyInInput,
  },
  payloads,
  absoluteFields: ['toolArgs.path', 'tool_input.path'],
  readMatcher,
  matches,
};

/** It pastes these into the commands of a plugin, and of nothing else. */
export function fillsIn(written: string, { PLUGIN_ROOT }: Variables): boolean {
  return (
    PLUGIN_ROOT !== undefined && /^\$\{((CLAUDE|COPILOT)_PROJECT_DIR|(CLAUDE_)?PLUGIN_ROOT)\}$/.test(written)
  );
}

export function hookVariables(project: string, plugin?: Plugin, file?: string): Variables {
  const root = plugin?.root;
  return {
    COPILOT_CLI: '1',
    COPILOT_PROJECT_DIR: project,
    CLAUDE_PROJECT_DIR: project,
    COPILOT_HOOK_DIR: file && !/[\\/]settings(\.local)?\.json$/.test(file) ? dirname(file) : undefined,
    PLUGIN_ROOT: root,
    COPILOT_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_ROOT: root,
  };
}
