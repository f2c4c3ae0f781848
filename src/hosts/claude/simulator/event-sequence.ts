import type { EventSequence } from '../../simulator';

const OUTSIDE_TURNS = ['Setup', 'SessionEnd'];

export const eventSequence: EventSequence = {
  skillTool: 'Skill',
  agentTool: 'Agent',
  ofCall(call) {
    const about = { subject: call?.tool, call };
    return [
      { event: 'PreToolUse', ...about, phase: 'before', isOpening: true },
      {
        event: 'PermissionRequest',
        ...about,
        phase: 'asking',
        isOpening: true,
        only: 'if the call needs permission',
      },
      { event: 'PermissionDenied', ...about, isOpening: true, only: 'if auto mode refuses the call' },
      { event: 'PostToolUse', ...about, phase: 'after' },
      { event: 'PostToolUseFailure', ...about, only: 'if the call fails' },
      { event: 'PostToolBatch', phase: 'after' },
    ];
  },
  typed: {
    prefix: '/',
    occurrences: (name) => [
      { event: 'UserPromptExpansion', subject: name, isOpening: true },
      { event: 'UserPromptSubmit', isOpening: true },
    ],
  },
  ofSubagent: (name, work) => [
    { event: 'SubagentStart', subject: name, isOpening: true },
    ...work,
    { event: 'SubagentStop', subject: name },
  ],
  turnEnd: [{ event: 'Stop' }],
  unheardBy: {
    skill: [...OUTSIDE_TURNS, 'SubagentStop'],
    agent: [...OUTSIDE_TURNS, 'SessionStart', 'UserPromptSubmit', 'UserPromptExpansion', 'SubagentStart'],
  },
};
