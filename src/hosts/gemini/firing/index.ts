import type { Course, Firing } from '../../firing';
import { callIn } from '../../samples';
import { invocation } from './invocation';
import { judge } from './judge';
import { payload } from './payload';

const course: Course = {
  skillTool: 'activate_skill',
  agentTool: 'invoke_agent',
  ofCall: (call) => [
    { event: 'BeforeTool', subject: call?.tool, call },
    { event: 'AfterTool', subject: call?.tool, call },
  ],
  // A subagent's calls look like the main thread's, and it has no events of its own.
  ofSubagent: (_, work) => [...work],
  turnEnd: { event: 'AfterAgent' },
};

export const firing: Firing = { course, payload, callIn, invocation, judge };
