import { endOf, type Call } from '../../sessions/activity/step';
import { isCall, type TurnItem, type Turn } from '../../sessions/activity/turns';
import type { AgentTotals, Totals, TurnTotals } from '../../sessions/steps/totals';
import type { Matcher } from './filter';
import { hasHooks, hookRowsOf, isHookRow, type HookRow } from './hook-rows';

/** The heading of a turn, or of a subagent's lane within a turn. */
export interface Group {
  readonly key: string;
  /** The host's, for the turn or the subagent. */
  readonly id?: string | null;
  readonly name: string;
  readonly isLane: boolean;
  readonly isOpen: boolean;
  readonly startMs: number;
  readonly durationMs: number;
  readonly idleMs: number;
  /** Those that the filter lets through. */
  readonly calls: readonly Call[];
  /** Of all its calls. Only a transcript has them. */
  readonly totals?: TurnTotals | AgentTotals;
}

export type TimelineRow = TurnItem | Group | HookRow;

/** Groups are open or closed as `areOpen` says, but for the exceptions. */
export interface Folding {
  readonly areOpen: boolean;
  readonly exceptions: ReadonlySet<string>;
}

export const ALL_OPEN: Folding = { areOpen: true, exceptions: new Set() };

interface Options {
  readonly matches?: Matcher;
  readonly folding: Folding;
  readonly laneNames: ReadonlyMap<string | null, string>;
  readonly totals?: Totals;
  /** Then the turns' numbers are not known yet. */
  readonly isPreview?: boolean;
}

export function isGroup(row: TimelineRow): row is Group {
  return (row as Partial<Group>).isOpen !== undefined;
}

export function levelOf(row: TimelineRow): number {
  if (isGroup(row)) return row.isLane ? 2 : 1;
  if (isHookRow(row)) return row.call ? levelOf(row.call) + 1 : 2;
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
export function rowsOf(turns: readonly Turn[], options: Options): TimelineRow[] {
  const { matches, folding, laneNames, totals, isPreview } = options;
  const ofTurns = new Map(totals?.turns.map((each) => [each.id, each]));
  const ofAgents = new Map(totals?.agents.map((each) => [each.id, each]));
  const rows: TimelineRow[] = [];
  const add = (item: TurnItem): void => {
    rows.push(item);
    if (isCall(item) && hasHooks(item)) rows.push(...hookRowsOf(item));
  };
  const addItems = (items: readonly TurnItem[], turn: Group): void => {
    const lanes = bySubagent(turn.calls);
    for (const item of items) {
      if (!isCall(item) || item.agentId === null) {
        add(item);
        continue;
      }
      const { agentId: id } = item;
      const calls = lanes.get(id);
      if (calls?.[0] !== item) continue;
      const key = `${turn.key}-${id}`;
      const isOpen = !folding.exceptions.has(key);
      rows.push({
        key,
        id,
        name: laneNames.get(id) ?? '',
        isOpen,
        totals: ofAgents.get(id),
        ...laneOf(calls),
      });
      if (isOpen) calls.forEach(add);
    }
  };

  for (const { number, id, startMs, endMs, idleMs, items } of turns) {
    const own = ofTurns.get(id ?? '');
    // A call that comes late cuts a turn in two, and its figures must show once.
    ofTurns.delete(id ?? '');
    const shown = matches ? items.filter(matches) : items;
    const hooks = own ? hookRowsOf(own).filter((row) => matches?.(row) ?? true) : [];
    if (matches && shown.length + hooks.length === 0) continue;
    const key = `turn-${number}`;
    const turn = {
      key,
      id,
      name: isPreview ? 'Turn' : `Turn ${number}`,
      isLane: false,
      isOpen: folding.areOpen !== folding.exceptions.has(key),
      startMs,
      durationMs: Math.max(endMs - startMs, own?.durationMs ?? 0),
      idleMs,
      calls: shown.filter(isCall),
      totals: own,
    };
    rows.push(turn);
    if (!turn.isOpen) continue;
    const firstMs = items.find(isCall)?.startMs ?? Infinity;
    rows.push(...hooks.filter((hook) => hook.startMs < firstMs));
    addItems(shown, turn);
    rows.push(...hooks.filter((hook) => hook.startMs >= firstMs));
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

function laneOf(calls: readonly Call[]): Omit<Group, 'key' | 'name' | 'isOpen'> {
  const startMs = calls[0]?.startMs ?? 0;
  const endMs = calls.reduce((latest, call) => Math.max(latest, endOf(call)), startMs);
  return { isLane: true, startMs, durationMs: endMs - startMs, idleMs: 0, calls };
}
