import { NO_TOTALS } from '../steps/totals';
import { isListed, sharedFields, type Recording } from './mark';
import { stepOf } from './step';
import { traceOf } from './trace';

/** The forms in which a session leaves Tackle, from the page or from the CLI. Neither has any of its content. */
export const EXPORTS = {
  json: (recording: Recording): object => {
    const { usage, time, turns, agents, context } = recording.totals ?? NO_TOTALS;
    return {
      usage,
      time,
      steps: recording.calls.map((call) => stepOf(call, recording)),
      marks: recording.marks.filter(isListed).map(sharedFields),
      turns: turns.map(({ startMs, ...turn }) => ({ ...turn, startedAt: new Date(startMs) })),
      agents,
      context: context.map(({ timeMs, tokens }) => ({ at: new Date(timeMs), tokens })),
    };
  },
  trace: traceOf,
};
