import { blocks } from '../../judgement';
import { callIn } from '../../samples';
import type { EventSequence, Simulator } from '../../simulator';
import { invocation } from './invocation';
import { judge } from './judge';
import { payload } from './payload';
import { ruleFor } from './policy';

const eventSequence: EventSequence = {
  skillTool: 'activate_skill',
  agentTool: 'invoke_agent',
  ofCall: (call) => [
    { event: 'BeforeTool', subject: call?.tool, call, phase: 'before' },
    { event: 'AfterTool', subject: call?.tool, call, phase: 'after' },
  ],
  // A subagent's calls look like the main thread's, and it has no events of its own.
  ofSubagent: (_, work) => [...work],
  turnEnd: [{ event: 'AfterAgent' }],
};

export const simulator: Simulator = {
  eventSequence,
  payload,
  callIn,
  invocation,
  judge,
  ruleFor,
  // The reasons for a block take the place of any context.
  heard: (answers) => (answers.some(blocks) ? answers.filter(blocks) : answers),
};
