import { endOf, type Call } from '../../sessions/activity/step';
import { isCall, type TurnItem, type Turn } from '../../sessions/activity/turns';

/** The heading of a turn, or of a subagent's lane within a turn. */
export interface Group {
  readonly key: string;
  readonly name: string;
  readonly isLane: boolean;
  readonly isOpen: boolean;
  readonly startMs: number;
  readonly durationMs: number;
  readonly idleMs: number;
  /** Those that the filter lets through. */
  readonly calls: readonly Call[];
}

export type TimelineRow = TurnItem | Group;

/** Groups are open or closed as `areOpen` says, but for the exceptions. */
export interface Folding {
  readonly areOpen: boolean;
  readonly exceptions: ReadonlySet<string>;
}

export const ALL_OPEN: Folding = { areOpen: true, exceptions: new Set() };

interface Options {
  readonly matches: (item: TurnItem) => boolean;
  readonly folding: Folding;
  readonly laneNames: ReadonlyMap<string | null, string>;
  /** Then the turns' numbers are not known yet. */
  readonly isPreview?: boolean;
}

export function isGroup(row: TimelineRow): row is Group {
  return 'isOpen' in row;
}

export function levelOf(row: TimelineRow): number {
  if (isGroup(row)) return row.isLane ? 2 : 1;
  return isCall(row) && row.agentId !== null ? 3 : 2;
}

/** How many calls the rows stand for, folded away or not. */
export function callsIn(rows: readonly TimelineRow[]): number {
  return rows.reduce((sum, row) => sum + (isGroup(row) && !row.isLane ? row.calls.length : 0), 0);
}

export function toggled({ areOpen, exceptions }: Folding, key: string): Folding {
  const next = new Set(exceptions);
  if (!next.delete(key)) next.add(key);
  return { areOpen, exceptions: next };
}

/** The waterfall from top to bottom. A subagent's calls stay together, where the first of them falls. */
export function rowsOf(
  turns: readonly Turn[],
  { matches, folding, laneNames, isPreview }: Options,
): TimelineRow[] {
  const rows: TimelineRow[] = [];
  const isOpen = (key: string): boolean => folding.areOpen !== folding.exceptions.has(key);
  for (const { number, startMs, endMs, idleMs, items } of turns) {
    const shown = items.filter(matches);
    if (shown.length === 0) continue;
    const key = `turn-${number}`;
    const calls = shown.filter(isCall);
    rows.push({
      key,
      name: isPreview ? 'Turn' : `Turn ${number}`,
      isLane: false,
      isOpen: isOpen(key),
      startMs,
      durationMs: endMs - startMs,
      idleMs,
      calls,
    });
    if (!isOpen(key)) continue;
    const lanes = bySubagent(calls);
    for (const item of shown) {
      if (!isCall(item) || item.agentId === null) {
        rows.push(item);
        continue;
      }
      const lane = lanes.get(item.agentId);
      if (lane?.[0] !== item) continue;
      const laneKey = `${key}-${item.agentId}`;
      const heading = laneOf(
        laneKey,
        laneNames.get(item.agentId) ?? '',
        !folding.exceptions.has(laneKey),
        lane,
      );
      rows.push(heading);
      if (heading.isOpen) for (const call of lane) rows.push(call);
    }
  }
  return rows;
}

function bySubagent(calls: readonly Call[]): Map<string, Call[]> {
  const lanes = new Map<string, Call[]>();
  for (const call of calls) {
    if (call.agentId !== null && !lanes.get(call.agentId)?.push(call)) lanes.set(call.agentId, [call]);
  }
  return lanes;
}

function laneOf(key: string, name: string, isOpen: boolean, calls: readonly Call[]): Group {
  const startMs = calls[0]?.startMs ?? 0;
  const endMs = calls.reduce((latest, call) => Math.max(latest, endOf(call)), startMs);
  return { key, name, isLane: true, isOpen, startMs, durationMs: endMs - startMs, idleMs: 0, calls };
}
