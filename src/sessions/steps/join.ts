import type { NamedCall, StepStatus } from '../activity/step';
import { filesWritten, ROUNDING_MS } from './describe';
import type { HookFinder } from './hook-finder';
import type { RecordedCall } from './recorded';
import { timingOf, type Timing } from './timing';

/** What the host's process is doing. It was `killed` if it went amid a turn. `silent` is for a host that does not tell, and has long written nothing. */
export type HostState = 'working' | 'waiting' | 'killed' | 'gone' | 'silent';

const WITHOUT_HOST: Partial<Record<HostState, StepStatus>> = {
  killed: 'interrupted',
  gone: 'unfinished',
  silent: 'unfinished',
};

/** One call, as the log and the transcript each have it. */
export interface JoinedCall {
  readonly key: number;
  logged?: NamedCall;
  recorded?: RecordedCall;
  /** As it was last handed out. */
  call?: NamedCall;
  timing?: Timing;
}

/** A busy host stamps a call's record only after it has started the hook. */
const LAG_MS = 2000;

/** The ids that pairing makes up. */
const MADE_UP_ID = /^call-\d+$/;

/** Matches the log's calls with the transcript's, whichever comes first: by id, or else by tool, files and time. */
export class Join {
  readonly all: JoinedCall[] = [];
  private readonly byLogKey: JoinedCall[] = [];
  private readonly byRecordedId = new Map<string, JoinedCall>();
  private readonly withoutRecord = new Set<JoinedCall>();
  private readonly withoutLog = new Set<JoinedCall>();

  /** The log has its calls by id already, and a second map of them is slow to fill. */
  constructor(private readonly logKeyOf: (id: string) => number | undefined) {}

  find(id: string): JoinedCall | undefined {
    return this.byRecordedId.get(id) ?? this.byLogKey[this.logKeyOf(id) ?? -1];
  }

  addLogged(logged: NamedCall): JoinedCall {
    let joined = this.byLogKey[logged.key] ?? this.byRecordedId.get(logged.id);
    if (!joined && MADE_UP_ID.test(logged.id)) {
      joined = take(this.withoutLog, ({ recorded }) => fits(logged, recorded));
      if (!joined) this.withoutRecord.add((joined = this.open()));
    }
    this.byLogKey[logged.key] = joined ??= this.open();
    joined.logged = logged;
    if (joined.recorded) this.withoutLog.delete(joined);
    return joined;
  }

  addRecorded(recorded: RecordedCall): JoinedCall {
    let joined = this.find(recorded.id) ?? take(this.withoutRecord, ({ logged }) => fits(logged, recorded));
    if (!joined) this.withoutLog.add((joined = this.open()));
    this.byRecordedId.set(recorded.id, joined);
    joined.recorded = recorded;
    return joined;
  }

  private open(): JoinedCall {
    const joined = {
      key: this.all.length,
      logged: undefined,
      recorded: undefined,
      call: undefined,
      timing: undefined,
    };
    this.all.push(joined);
    return joined;
  }
}

function take(calls: Set<JoinedCall>, isIt: (call: JoinedCall) => boolean): JoinedCall | undefined {
  for (const call of calls) if (isIt(call) && calls.delete(call)) return call;
  return undefined;
}

/** Such a host waits for its hooks, so the log's start lies between the model's asking and the result. */
function fits(logged?: NamedCall, recorded?: RecordedCall): boolean {
  if (!logged || logged.tool !== recorded?.tool) return false;
  const {
    queuedMs,
    endMs = recorded.cutOff ? recorded.thread.cursorMs + ROUNDING_MS : Infinity,
    description,
  } = recorded;
  if (logged.startMs < queuedMs - LAG_MS || logged.startMs > endMs) return false;
  // An outline changes if the command makes a file that it names, but its first word stays.
  const [a, b] = [logged, description].map(({ files, summary }) => [...files, summary.split(' ')[0]].join());
  return a === b;
}

export function statusOf({ logged, recorded }: JoinedCall, stateOf: () => HostState): StepStatus {
  if (!recorded) return logged?.status ?? 'unfinished';
  const { outcome, cutOff } = recorded;
  if (outcome === 'ok' && logged?.status === 'failed' && !recorded.isBackground) return 'failed';
  if (outcome === 'background') return cutOff ?? WITHOUT_HOST[stateOf()] ?? 'running';
  if (outcome) return outcome;
  if (logged && ['ok', 'failed', 'interrupted'].includes(logged.status)) return logged.status;
  if (cutOff ?? logged?.status === 'unfinished') return cutOff ?? 'unfinished';
  const state = stateOf();
  const ending = logged ? undefined : WITHOUT_HOST[state];
  if (ending) return ending;
  const isAsked = state === 'waiting' || recorded.askedMs !== undefined;
  return recorded.nature === 'question' || (isAsked && recorded.startMs === undefined)
    ? 'waiting'
    : 'running';
}

/** Whether it was cut off by its host's end, and not by the user. */
export function wasKilled({ call, recorded }: JoinedCall): boolean {
  return (
    call?.status === 'interrupted' &&
    recorded?.outcome !== 'interrupted' &&
    recorded?.cutOff !== 'interrupted'
  );
}

interface MergeContext {
  readonly project: string;
  readonly hooks: HookFinder;
  agentTypeOf(id: string): string | undefined;
}

/** The call from all that is known of it, and what its time went on. */
export function merge(
  { key, logged }: JoinedCall,
  recorded: RecordedCall,
  status: StepStatus,
  context: MergeContext,
): [NamedCall, Timing] {
  const { id, description, thread, outcome } = recorded;
  const tool = logged?.tool ?? recorded.tool;
  const around =
    recorded.nature === 'wrapper'
      ? { before: [], after: [] }
      : context.hooks.aroundCall(tool, status === 'failed' ? recorded : undefined);
  const hooks = recorded.hooks && context.hooks.runsOf(recorded.hooks, around);
  const timing = timingOf(recorded, logged?.durationMs ?? undefined, hooks ?? [], around);
  const hasEnded = outcome !== undefined && outcome !== 'background';
  // A hook in the background may start only after a quick call has ended, and after the next has begun.
  const latestMs = Math.max(recorded.queuedMs, (recorded.endMs ?? Infinity) - (logged?.durationMs ?? 0));
  const startMs =
    recorded.startMs ??
    (logged && !recorded.wasAsked ? Math.min(logged.startMs, latestMs) : recorded.queuedMs);
  const hasRun = hasEnded && status !== 'blocked' && status !== 'denied';
  const call = {
    key,
    id,
    tool,
    status,
    files: (logged ?? description).files,
    summary: (logged ?? description).summary,
    startMs,
    durationMs: hasEnded ? timing.durationMs : outcome ? null : (logged?.durationMs ?? null),
    exitCode: recorded.exitCode ?? logged?.exitCode ?? null,
    agent:
      logged?.agent ?? (thread.agent ? (context.agentTypeOf(thread.agent.id) ?? thread.agent.type) : null),
    agentId: thread.agent?.id ?? logged?.agentId ?? null,
    task: logged?.task ?? null,
    turn: recorded.turn ?? logged?.turn ?? null,
    hooks,
    unaccounted: timing.unaccounted,
    waitingMs: timing.waitingMs || undefined,
    written: hasRun ? filesWritten(description, context.project, recorded.queuedMs - ROUNDING_MS) : undefined,
    signature: description.signature,
  };
  return [call, timing];
}
