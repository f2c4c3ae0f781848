import { isKnownToBeGone, type HostProcess } from '../host-process';
import { CallIds } from './call-ids';
import { Endings, ENDS_TURN, type CallOrigin } from './endings';
import type { LogEntry, LoggedCall } from './entry';
import type { NamedCall, StepStatus } from './step';

/** The kinds of word on a call, the best witness of its start first. */
const KINDS = ['start', 'end', 'batch', 'verdict'] as const;
type Kind = (typeof KINDS)[number];

type CallEvent = Pick<LoggedCall, 'outcome' | 'durationMs' | 'exitCode'> & { readonly time: number };
type CallDescription = CallOrigin &
  Pick<LoggedCall, 'tool' | 'files' | 'summary'> &
  Pick<LogEntry['payload'], 'task'>;

/** What each kind of event has said of a call. */
interface CallEvents extends Record<Kind, CallEvent | undefined> {
  readonly id: string;
  readonly key: number;
  description: CallDescription;
}

/**
 * Pairs a session's events into calls. Background hooks finish in any order and may run twice,
 * so for calls with ids the result depends only on which entries were added.
 */
export class Pairing {
  private readonly calls = new Map<string, CallEvents>();
  private readonly changed = new Set<CallEvents>();
  /** With the status that each was last given, which may change with no word on the call itself. */
  private readonly unsettled = new Map<CallEvents, StepStatus>();
  /** The turns of the calls that have started a subagent and not ended. */
  private readonly waiting = new Map<string, string | undefined>();
  private readonly ids = new CallIds();
  private readonly endings: Endings;

  constructor(isGone: (host: HostProcess) => boolean = isKnownToBeGone) {
    this.endings = new Endings(isGone);
  }

  add(entry: LogEntry, time = Date.parse(entry.receivedAt)): void {
    this.endings.add(entry, time);
    for (const call of entry.payload.calls) this.addReport(entry, call, time);
    if (ENDS_TURN.includes(entry.event)) this.ids.endTurn();
  }

  keyOf(id: string): number | undefined {
    return this.calls.get(id)?.key;
  }

  /** The calls that are new or different since the last time, in no order. */
  takeChanges(): NamedCall[] {
    for (const [reports, status] of this.unsettled)
      if (this.statusOf(reports) !== status) this.changed.add(reports);
    const calls = [...this.changed].filter(reportsCall).map((reports) => {
      const status = this.statusOf(reports);
      if (status === 'running' || status === 'interrupted') this.unsettled.set(reports, status);
      else this.unsettled.delete(reports);
      return callOf(reports, status);
    });
    this.changed.clear();
    return calls;
  }

  private addReport({ event, payload }: LogEntry, call: LoggedCall, time: number): void {
    const { tool, files, summary, outcome, durationMs, exitCode } = call;
    const { agent, task, turn, hostProcess } = payload;
    const kind = kindOf(event, call);
    if (kind === 'verdict' && !(call.id && outcome)) return;
    const id = call.id || (kind === 'start' ? this.ids.ofStart(call) : this.ids.ofEnd(call));
    const description = { time, tool, files, summary, agent, task, turn, hostProcess };
    const reports = this.calls.get(id) ?? this.open(id, description);
    const earlier = reports[kind];
    // A repeat comes late, so the first report counts. A later verdict knows more.
    if (earlier && (kind === 'verdict' ? time < earlier.time : time >= earlier.time)) return;
    reports[kind] = { time, outcome, durationMs, exitCode };
    if (KINDS.find((each) => reports[each]) === kind) reports.description = description;
    this.changed.add(reports);
    if (agent || !/^(Agent|Task|Skill)$/.test(tool)) return;
    if (reports.end ?? reports.batch) this.waiting.delete(id);
    else this.waiting.set(id, turn);
  }

  private open(id: string, description: CallDescription): CallEvents {
    const key = this.calls.size;
    const reports = {
      id,
      key,
      description,
      start: undefined,
      end: undefined,
      batch: undefined,
      verdict: undefined,
    };
    this.calls.set(id, reports);
    return reports;
  }

  private statusOf({ description, start, end, batch, verdict }: CallEvents): StepStatus {
    const outcome = verdict?.outcome ?? end?.outcome;
    if (outcome) return outcome;
    // A call that was announced and then turns up in a batch with no end of its own was denied.
    if (batch && !end) return start ? 'unfinished' : (batch.outcome ?? 'unfinished');
    if (this.endings.wasKilled(description)) return 'interrupted';
    const isAwaited = (turn?: string): boolean => [...this.waiting.values()].includes(turn);
    return this.endings.isOver(description, isAwaited) ? 'unfinished' : 'running';
  }
}

function kindOf(event: string, { isVerdict }: LoggedCall): Kind {
  if (isVerdict) return 'verdict';
  return event === 'PreToolUse' ? 'start' : event === 'PostToolBatch' ? 'batch' : 'end';
}

/** A batch lists every call. On its own it proves only those that it says were rejected. */
function reportsCall({ start, end, batch }: CallEvents): boolean {
  return (start ?? end ?? batch?.outcome) !== undefined;
}

function callOf({ id, key, description, start, end, verdict }: CallEvents, status: StepStatus): NamedCall {
  const durationMs =
    end?.durationMs ?? verdict?.durationMs ?? (start && end ? Math.max(0, end.time - start.time) : null);
  return {
    key,
    id,
    tool: description.tool,
    status,
    files: description.files,
    summary: description.summary,
    startMs: start ? start.time : Math.max(0, description.time - (durationMs ?? 0)),
    durationMs,
    exitCode: (verdict ?? end)?.exitCode ?? null,
    agent: description.agent?.type ?? null,
    agentId: description.agent?.id ?? null,
    task: description.task ?? null,
    turn: description.turn ?? null,
  };
}
