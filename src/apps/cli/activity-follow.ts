import { setTimeout as sleep } from 'node:timers/promises';
import type { ProjectContext } from '../../hosts/host';
import { padToWidth } from '../../platform/columns';
import { oneLine } from '../../platform/text';
import { isListed, type Mark } from '../../sessions/activity/mark';
import { byStart, formatOutcome, stepOf, type NamedCall, type Session } from '../../sessions/activity/step';
import { Feed } from '../../sessions/steps/feed';
import { sessionsOf } from '../../sessions/steps/listing';
import { cellsOf, headingOf } from './activity-output';
import { print } from './output';

const TICK_MS = 100;
const TICKS_PER_LISTING = 5;
const BACKLOG = 10;
/** Most calls end sooner, and get one line instead of two. */
const SLOW_CALL_MS = 1000;
/** Lines to come are not known, so the columns are as wide as most need. */
const WIDTHS = [0, 15, 7, 0, 6, 0];

interface Options {
  readonly id?: string;
  readonly last?: number;
  readonly asJson: boolean;
}

/** Prints the last calls and then each new outcome, until the process is ended. */
export async function followActivity(
  context: ProjectContext,
  { id, last = BACKLOG, asJson }: Options,
): Promise<void> {
  let printer: Printer | undefined;
  const old = new Set(sessionsOf(context).map(({ id }) => id));
  const backlogOf = ({ id }: Session): number => (old.has(id) ? last : Infinity);
  const feed = new Feed(context, (news) => {
    if (news.type === 'show')
      printer = news.session && new Printer(news.session, backlogOf(news.session), asJson);
    if (news.type === 'changes') printer?.add(news.calls, news.marks);
  });
  feed.pick(id);
  if (!feed.shown && !asJson) print('Waiting for a session.');
  for (let ticks = 1; ; ticks++) {
    do feed.pollChanges();
    while (feed.isBehind);
    printer?.flush();
    await sleep(TICK_MS);
    if (ticks % TICKS_PER_LISTING === 0) feed.pollSessions();
  }
}

class Printer {
  private readonly pending = new Map<number, NamedCall>();
  private marks: readonly Mark[] = [];
  /** By a call's or a mark's key, what was last said of it. */
  private readonly said = new Map<number | string, string>();

  constructor(
    private readonly session: Session,
    /** How many of the calls that are there already to print. */
    private backlog: number,
    private readonly asJson: boolean,
  ) {
    if (!asJson) print(headingOf(session));
  }

  add(calls: readonly NamedCall[], marks?: readonly Mark[]): void {
    for (const call of calls) this.pending.set(call.key, call);
    if (marks) this.marks = marks.filter(isListed);
  }

  flush(): void {
    const due = [...this.pending.values()].filter(
      ({ status, startMs }) => status !== 'running' || Date.now() - startMs > SLOW_CALL_MS,
    );
    for (const { key } of due) this.pending.delete(key);
    const calls = due.filter((call) => this.isNews(call.key, formatOutcome(call))).sort(byStart);
    const latest = calls.slice(-this.backlog);
    this.backlog = Infinity;
    const fromMs = latest.length < calls.length ? (latest[0]?.startMs ?? 0) : 0;
    const marks = this.marks.filter(({ key, startMs }) => this.isNews(key, '') && startMs >= fromMs);
    this.marks = [];
    const lines = this.asJson
      ? latest.map((call) => JSON.stringify(stepOf(call, this.session)))
      : [...marks, ...latest].sort(byStart).map((item) => lineOf(cellsOf(item)));
    if (lines.length > 0) print(lines.join('\n'));
  }

  private isNews(key: number | string, word: string): boolean {
    const before = this.said.get(key);
    this.said.set(key, word);
    return word !== before;
  }
}

function lineOf(cells: readonly string[]): string {
  const padded = cells.map((cell, column) => padToWidth(oneLine(cell), WIDTHS[column] ?? 0));
  return padded.filter(Boolean).join('  ').trimEnd();
}
