import { endsTurn, taskMarks, type Mark } from './mark';
import { byStart, endOf, type Call } from './step';

/** A mark this soon after a turn's end still belongs to it, as the workflow's runs do. */
const AFTERMATH_MS = 10_000;

export type TurnItem = Call | Mark;

/** What one prompt led to. */
export interface Turn {
  readonly number: number;
  /** The host's, if it gives one. The totals and the prompt go by it. */
  id?: string | null;
  readonly startMs: number;
  endMs: number;
  /** How long nothing happened before it. */
  readonly idleMs: number;
  readonly items: TurnItem[];
}

export function isCall(item: object): item is Call {
  // Much quicker than `in`, and this is asked of every row at each change.
  return (item as Partial<Call>).tool !== undefined;
}

/** Cuts a session into stretches of time. A subagent's call falls in whichever turn is under way. */
export function turnsOf(calls: readonly Call[], events: readonly Mark[]): Turn[] {
  const marks = [...events, ...taskMarks(calls)].sort(byStart);
  const cutter = new Cutter();
  let next = 0;
  for (const call of calls) {
    for (let mark; (mark = marks[next]) && mark.startMs <= call.startMs; next++) cutter.addMark(mark);
    cutter.addCall(call);
  }
  for (const mark of marks.slice(next)) cutter.addMark(mark);
  return cutter.turns;
}

class Cutter {
  readonly turns: Turn[] = [];
  private turn?: Turn;
  private isOver = false;

  addCall(call: Call): void {
    const isMain = call.agentId === null;
    const turn =
      this.turn && !(isMain && this.isPast(call.turn, true)) ? this.turn : this.begin(call.startMs);
    turn.items.push(call);
    turn.endMs = Math.max(turn.endMs, call.startMs + (call.durationMs ?? 0));
    if (!isMain) return;
    turn.id ??= call.turn;
    this.isOver = false;
  }

  addMark(mark: Mark): void {
    if (mark.kind === 'prompt') {
      // What came just before it, such as the session's resuming, is no turn of its own.
      const isPrelude = this.turn && !this.turn.id && !this.isOver && !this.turn.items.some(isCall);
      ((isPrelude ? this.turn : undefined) ?? this.begin(mark.startMs)).id = mark.turn;
      return;
    }
    const isStop = mark.kind === 'stop';
    const isNewWork =
      mark.kind === 'task' || mark.kind === 'resume' || mark.startMs - (this.turn?.endMs ?? 0) > AFTERMATH_MS;
    const current = this.isPast(mark.turn, isNewWork) ? undefined : this.turn;
    if (isStop && (!current || this.isOver)) return;
    const turn = current ?? this.begin(mark.startMs);
    if (!isStop) turn.items.push(mark);
    turn.endMs = Math.max(turn.endMs, endOf(mark));
    if (!endsTurn(mark)) return;
    turn.id ??= mark.turn;
    this.isOver = true;
  }

  /** Whether something of the turn `id` comes after the turn under way. */
  private isPast(id: string | null | undefined, isNewWork: boolean): boolean {
    return id && this.turn?.id ? id !== this.turn.id : this.isOver && isNewWork;
  }

  private begin(startMs: number): Turn {
    const idleMs = Math.max(0, startMs - (this.turn?.endMs ?? startMs));
    this.turn = { number: this.turns.length + 1, startMs, endMs: startMs, idleMs, items: [] };
    this.turns.push(this.turn);
    this.isOver = false;
    return this.turn;
  }
}
