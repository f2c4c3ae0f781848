import { endsTurn, taskMarks, type Mark } from './mark';
import { byStart, endOf, type Call } from './step';

/** A mark this soon after a turn's end still belongs to it, as the workflow's runs do. */
const AFTERMATH_MS = 10_000;

export type Item = Call | Mark;

/** What one prompt led to. */
export interface Turn {
  readonly number: number;
  readonly startMs: number;
  endMs: number;
  /** How long nothing happened before it. */
  readonly idleMs: number;
  readonly items: Item[];
}

export function isCall(item: object): item is Call {
  return 'tool' in item;
}

/** Cuts a session into stretches of time. A subagent's call falls in whichever turn is under way. */
export function turnsOf(calls: readonly Call[], marks: readonly Mark[]): Turn[] {
  const turns: Turn[] = [];
  let turn: Turn | undefined;
  let id: string | null | undefined;
  let isOver = false;
  const beginsAnother = (item: Item, { endMs }: Turn): boolean => {
    if (isCall(item) && item.agentId !== null) return false;
    if (item.turn && id) return item.turn !== id;
    return isOver && (isCall(item) || item.kind === 'task' || item.startMs - endMs > AFTERMATH_MS);
  };
  for (const item of [...marks, ...taskMarks(calls), ...calls].sort(byStart)) {
    const isStop = !isCall(item) && item.kind === 'stop';
    if (!turn || beginsAnother(item, turn)) {
      if (isStop) continue;
      const { startMs } = item;
      const idleMs = Math.max(0, startMs - (turn?.endMs ?? startMs));
      turn = { number: turns.length + 1, startMs, endMs: startMs, idleMs, items: [] };
      turns.push(turn);
      [id, isOver] = [undefined, false];
    }
    if (!isStop) turn.items.push(item);
    if (!(isStop && isOver)) turn.endMs = Math.max(turn.endMs, endOf(item));
    if (isCall(item) ? item.agentId === null : endsTurn(item))
      [id, isOver] = [id ?? item.turn, !isCall(item)];
  }
  return turns;
}
