// A session in Chrome's trace event format, which Perfetto opens.
import { lanesOf, stacker } from './lanes';
import { sharedFields, type Recording } from './mark';
import { formatOutcome, stepOf, subjectOf } from './step';
import { isCall, turnsOf } from './turns';

const PID = 1;

interface Slice {
  readonly name: string;
  readonly cat: string;
  readonly startMs: number;
  readonly durationMs?: number | null;
  readonly args: object;
}

export function traceOf(recording: Recording): object {
  const { host, session, calls, marks } = recording;
  const turns = turnsOf(calls, marks);
  const originMs = turns[0]?.startMs ?? 0;
  const groups: [name: string, slices: Slice[]][] = [
    [
      'Turns',
      turns.map(({ number, startMs, endMs }) => ({
        name: `Turn ${number}`,
        cat: 'turn',
        startMs,
        durationMs: endMs - startMs,
        args: {},
      })),
    ],
    [
      'Marks',
      turns
        .flatMap(({ items }) => items.flatMap((item) => (isCall(item) ? [] : item)))
        .map((mark) => ({ ...mark, name: mark.title, cat: mark.kind, args: sharedFields(mark) })),
    ],
    ...lanesOf(calls).map(({ name, calls }): [string, Slice[]] => [
      name,
      calls.map((call) => ({
        ...call,
        name:
          `${call.tool} ${subjectOf(call)}`.trim() +
          (call.status === 'ok' ? '' : ` · ${formatOutcome(call)}`),
        cat: call.tool,
        args: stepOf(call, recording),
      })),
    ]),
  ];
  const traceEvents: object[] = [
    { ph: 'M', name: 'process_name', pid: PID, args: { name: `${host} ${session}` } },
  ];
  let lastTid = PID;
  for (const [group, slices] of groups) {
    // Slices on one thread must nest, and parallel calls do not. So each overlap opens another thread.
    const [trackFor, firstTid] = [stacker(), lastTid + 1];
    for (const { name, cat, startMs, durationMs, args } of slices) {
      const [ts, dur] = [Math.round((startMs - originMs) * 1000), Math.round((durationMs ?? 0) * 1000)];
      const track = trackFor(ts, ts + Math.max(1, dur));
      const thread = { pid: PID, tid: firstTid + track };
      if (thread.tid > lastTid) {
        lastTid = thread.tid;
        traceEvents.push(
          { ph: 'M', name: 'thread_name', ...thread, args: { name: track ? `${group} (parallel)` : group } },
          { ph: 'M', name: 'thread_sort_index', ...thread, args: { sort_index: thread.tid } },
        );
      }
      traceEvents.push({
        ...(dur > 0 ? { ph: 'X', dur } : { ph: 'i', s: 't' }),
        name,
        cat,
        ts,
        ...thread,
        args,
      });
    }
  }
  return {
    traceEvents,
    displayTimeUnit: 'ms',
    otherData: { host, session, startedAt: new Date(originMs).toISOString() },
  };
}
