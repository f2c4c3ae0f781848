import { blocks } from '../../judgement';
import type { EventOccurrence, EventSequence, Simulator } from '../../simulator';
import { claudeSpelling, ownSpelling } from '../events';
import { invocation } from './invocation';
import { judge } from './judge';
import { callIn, payload } from './payload';

const inBothSpellings = (...occurrences: EventOccurrence[]): EventOccurrence[] =>
  occurrences.flatMap((occurrence) => [
    occurrence,
    { ...occurrence, event: claudeSpelling(occurrence.event) },
  ]);

const NEVER_ASKS = ['skill', 'task', 'view', 'grep', 'glob'];

const eventSequence: EventSequence = {
  skillTool: 'skill',
  agentTool: 'task',
  spellingsOf: (event) => [ownSpelling(event), claudeSpelling(ownSpelling(event))],
  ignoresExitCode: true,
  ofCall(call) {
    const about = { subject: call?.tool, call };
    const asking = {
      ...about,
      event: 'permissionRequest',
      phase: 'asking',
      only: 'if the call needs approval',
    } as const;
    return inBothSpellings(
      { ...about, event: 'preToolUse', phase: 'before' },
      ...(NEVER_ASKS.includes(call?.tool ?? '') ? [] : [asking]),
      { ...about, event: 'postToolUse', phase: 'after' },
      { ...about, event: 'postToolUseFailure', only: 'if the call cannot be carried out' },
    );
  },
  typed: { prefix: '/', occurrences: () => inBothSpellings({ event: 'userPromptSubmitted' }) },
  ofSubagent: (subject, work) => [
    ...inBothSpellings({ event: 'subagentStart', subject }, { event: 'userPromptSubmitted' }),
    ...work,
    ...inBothSpellings({ event: 'agentStop' }, { event: 'subagentStop' }),
  ],
  turnEnd: inBothSpellings({ event: 'agentStop' }),
  unheardBy: { skill: [], agent: ['subagentStop', 'SubagentStop'] },
};

export const simulator: Simulator = {
  eventSequence,
  payload,
  callIn,
  invocation,
  judge,
  chainsHooks: true,
  // After a call, the reason for a block takes the place of any context.
  heard: (answers, event) =>
    ownSpelling(event) === 'postToolUse' && answers.some(blocks) ? answers.filter(blocks) : answers,
};
