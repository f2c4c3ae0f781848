import { blocks } from '../../judgement';
import type { EventSequence, Simulator } from '../../simulator';
import { secondsFor } from '../approval';
import { pluginVariables } from '../plugins';
import { inShell } from '../shell';
import { judge } from './judge';
import { callIn, payload } from './payload';
import { ruleFor } from './rules';

const eventSequence: EventSequence = {
  // The model reads a skill's file as it reads any other.
  skillTool: 'Bash',
  agentTool: 'spawn_agent',
  ofCall(call) {
    const about = { subject: call?.tool, call };
    return [
      { event: 'PreToolUse', ...about, phase: 'before' },
      { event: 'PermissionRequest', ...about, phase: 'asking', only: 'if the call needs approval' },
      {
        event: 'PostToolUse',
        ...about,
        phase: 'after',
        only: call?.tool === 'apply_patch' ? 'if the patch applies' : undefined,
      },
    ];
  },
  typed: { prefix: '$', occurrences: () => [{ event: 'UserPromptSubmit' }] },
  ofSubagent: (name, work) => [
    { event: 'SubagentStart', subject: name },
    ...work,
    { event: 'SubagentStop', subject: name },
  ],
  turnEnd: [{ event: 'Stop' }],
};

export const simulator: Simulator = {
  eventSequence,
  payload,
  callIn,
  judge,
  ruleFor,
  // Of several reasons to refuse a call, it passes on the first.
  heard: (answers, event) =>
    answers.filter(
      (answer) =>
        !['PreToolUse', 'PermissionRequest'].includes(event) ||
        !blocks(answer) ||
        answer === answers.find(blocks),
    ),
  invocation: ({ event, handler, input, plugin, scratch }, { project, environment, disk }) => ({
    ...inShell(handler, environment, disk),
    folder: project,
    variables: { ...environment.variables, ...pluginVariables(plugin, scratch) },
    stdin: JSON.stringify(input),
    timeoutMs: secondsFor(event, handler.timeout) * 1000,
  }),
};
