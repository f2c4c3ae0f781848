import { jsonValue } from '../../formats/json';
import { attempt } from '../../platform/errors';
import { LineReader } from '../../platform/line-reader';
import { asFields } from '../../platform/unknown';
import type { HookRef } from '../activity/step';
import { tracedRunIn, type TracedRun } from '../evidence/traced-runs';
import type { HookFinder } from './hook-finder';
import type { RecordedCall, RecordedHook, RecordedTurn } from './recorded';
import type { Transcript } from './transcript';

/** A hook's run has ended between these times. Of several, it is the one that ended last, or else first. */
type Window = readonly [fromMs: number, toMs: number, takes: 'first' | 'last'];

/**
 * Adds the runs in a session's log of Trace Hooks to its calls and turns. The log says only which command ran when.
 * A hook that the agent waits for is logged before the transcript goes on, so the log is read second.
 */
export class TracedHooks {
  private readonly reader: LineReader<TracedRun>;
  /** By their `cksum`, in the order of their ends. */
  private readonly runs = new Map<string, TracedRun[]>();
  private readonly taken = new Set<TracedRun>();
  private turnsDone = 0;

  constructor(
    path: string,
    private readonly finder: HookFinder,
  ) {
    this.reader = new LineReader(path, (line) => tracedRunIn(asFields(jsonValue(line))));
  }

  addTo({ changed, turns }: Transcript): void {
    do attempt(() => this.reader.read((run) => this.add(run)));
    while (this.reader.isBehind);
    if (this.runs.size === 0) return;
    // The call that ends first has the fewest runs to choose from.
    const endOf = ({ endMs = Number.MAX_VALUE }: RecordedCall): number => endMs;
    for (const call of [...changed].sort((a, b) => endOf(a) - endOf(b))) this.addToCall(call);
    const all = [...turns.values()];
    for (let index = this.turnsDone; index < all.length; index++) this.addToTurn(all[index], all[index - 1]);
    this.turnsDone = Math.max(0, all.length - 1);
  }

  private add(run: TracedRun): void {
    const runs = this.runs.get(run.cksum) ?? [];
    this.runs.set(run.cksum, runs);
    runs.splice(firstFrom(runs, run.endMs), 0, run);
  }

  private addToCall(call: RecordedCall): void {
    const { calledMs, startMs, endMs, outcome, isBackground } = call;
    const { before, after } = this.finder.aroundCall(
      call.tool,
      outcome === 'failed' && !isBackground ? call : undefined,
    );
    const hooks = call.hooks ?? [];
    this.fill(hooks, before, [calledMs, startMs ?? endMs ?? 0, startMs && !call.wasAsked ? 'last' : 'first']);
    if (endMs && outcome !== 'blocked' && outcome !== 'denied')
      this.fill(hooks, after, [startMs ?? calledMs, endMs, isBackground ? 'first' : 'last']);
    if (hooks.length > 0) call.hooks = hooks;
  }

  private addToTurn(turn: RecordedTurn | undefined, previous: RecordedTurn | undefined): void {
    if (!turn?.requestMs) return;
    const { hooks, requestMs, endMs } = turn;
    const { before, after } = this.finder.aroundTurn();
    this.fill(hooks, before, [previous?.endMs ?? 0, requestMs, 'last']);
    if (!previous) this.fill(hooks, this.finder.atStart(), [0, requestMs, 'last']);
    const ended = after.filter((ref) => hooks.some(({ event }) => event === ref.event));
    this.fill(hooks, ended, [requestMs, endMs, 'last']);
  }

  /** Gives each of these hooks its run: to the transcript's own record if there is one, and else as a new record. */
  private fill(hooks: RecordedHook[], refs: readonly HookRef[], window: Window): void {
    const unnamed = hooks.find(({ event, label, isAsync }) => event === refs[0]?.event && !label && !isAsync);
    const speaker = unnamed && this.finder.unnamed(unnamed, refs);
    // If any of them may be the one that blocked, none can be said to have let the call pass.
    if (speaker?.file === null) return;
    for (const ref of refs) {
      const [{ event }, { label, cksum }] = [ref, this.finder.commandOf(ref)];
      const told =
        ref === speaker ? unnamed : hooks.findLast((each) => each.event === event && each.label === label);
      if (told?.isTraced) continue;
      const run = this.take(cksum, window);
      if (!run) continue;
      const { endMs, durationMs, exitCode } = run;
      const outcome = exitCode === 0 ? 'proceed' : exitCode === 2 ? 'block' : 'ignore';
      const hook: RecordedHook = {
        event,
        hasFailed: outcome === 'ignore',
        ...told,
        outcome: told && told.outcome !== 'proceed' ? told.outcome : outcome,
        exitCode: told?.exitCode ?? exitCode,
        label,
        endMs,
        durationMs,
        isTraced: true,
      };
      if (told) hooks[hooks.indexOf(told)] = hook;
      else hooks.splice(hooks.findLastIndex((each) => each.endMs <= endMs) + 1, 0, hook);
    }
  }

  private take(cksum: string, [fromMs, toMs, takes]: Window): TracedRun | undefined {
    const runs = this.runs.get(cksum) ?? [];
    const free = runs
      .slice(firstFrom(runs, fromMs), firstFrom(runs, toMs + 1))
      .filter((run) => !this.taken.has(run));
    const run = free.at(takes === 'first' ? 0 : -1);
    if (run) this.taken.add(run);
    return run;
  }
}

/** The index of the first run that ends at that time or later. */
function firstFrom(runs: readonly TracedRun[], timeMs: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((runs[middle]?.endMs ?? 0) < timeMs) low = middle + 1;
    else high = middle;
  }
  return low;
}
