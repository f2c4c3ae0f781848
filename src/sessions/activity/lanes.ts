import type { Call } from './step';

/** Past this many, looking for a free track would be slow, and nobody could read them. */
const MAX_REUSED_TRACKS = 64;

/** The calls of the main thread, or of one subagent. */
export interface Lane<C = Call> {
  readonly agentId: string | null;
  /** Subagents of one type are numbered. */
  readonly name: string;
  readonly calls: C[];
}

/** By their first call, and the main thread's before all. */
export function lanesOf<C extends Call>(calls: readonly C[]): Lane<C>[] {
  const lanes = new Map<string | null, Lane<C>>([[null, { agentId: null, name: 'Main agent', calls: [] }]]);
  const ofType = new Map<string | null, number>();
  for (const call of calls) {
    const { agent, agentId } = call;
    let lane = lanes.get(agentId);
    if (!lane) {
      const number = (ofType.get(agent) ?? 0) + 1;
      ofType.set(agent, number);
      lane = { agentId, name: `${agent ?? ''}${number > 1 ? ` ${number}` : ''}`, calls: [] };
      lanes.set(agentId, lane);
    }
    lane.calls.push(call);
  }
  return [...lanes.values()];
}

/** Returns a function that puts each span, given in order of start, on the first track where it overlaps none. */
export function stacker(): (start: number, end: number) => number {
  const ends: number[] = [];
  return (start, end) => {
    let track = 0;
    while (track < MAX_REUSED_TRACKS && (ends[track] ?? -Infinity) > start) track++;
    if (track === MAX_REUSED_TRACKS) track = ends.length;
    ends[track] = end;
    return track;
  };
}
