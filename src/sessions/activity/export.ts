import { sharedFields, type Recording } from './mark';
import { stepOf } from './step';
import { traceOf } from './trace';

/** The forms in which a session leaves Tackle, from the page or from the CLI. */
export const EXPORTS = {
  json: (recording: Recording): object => ({
    steps: recording.calls.map((call) => stepOf(call, recording)),
    marks: recording.marks.filter(({ kind }) => kind !== 'stop').map(sharedFields),
  }),
  trace: traceOf,
};
