import { CallIds } from './call-ids';
import { Endings, ENDS_TURN, type Origin } from './endings';
import type { LogEntry, LoggedCall } from './entry';
import { isKnownToBeGone, type HostProcess } from './host-process';
import type { NamedCall, StepStatus } from './step';

/** The kinds of word on a call, the best witness of its start first. */
const KINDS = ['start', 'end', 'batch', 'verdict'] as const;
type Kind = (typeof KINDS)[number];

type Report = Pick<LoggedCall, 'outcome' | 'durationMs' | 'exitCode'> & { readonly time: number };
type Witness = Origin & Pick<LoggedCall, 'tool' | 'files' | 'summary'> & Pick<LogEntry['payload'], 'task'>;

/** What each kind of event has said of a call. */
interface Reports extends Record<Kind, Report | undefined> {
  readonly id: string;
  readonly key: number;
  witness: Witness;
}

/**
 * Pairs a session's events into calls. Background hooks finish in any order and may run twice,
 * so for calls with ids the result depends only on which entries were added.
 */
export class Pairing {
  private readonly calls = new Map<string, Reports>();
  private readonly changed = new Set<Reports>();
  private readonly running = new Set<Reports>();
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

  /** The calls that are new or different since the last time, in no order. */
  takeChanges(): NamedCall[] {
    for (const reports of this.running) if (this.statusOf(reports) !== 'running') this.changed.add(reports);
    const calls = [...this.changed].filter(reportsCall).map((reports) => {
      const status = this.statusOf(reports);
      if (status === 'running') this.running.add(reports);
      else this.running.delete(reports);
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
    const witness = { time, tool, files, summary, agent, task, turn, hostProcess };
    const reports = this.calls.get(id) ?? this.open(id, witness);
    const earlier = reports[kind];
    // A repeat comes late, so the first report counts. A later verdict knows more.
    if (earlier && (kind === 'verdict' ? time < earlier.time : time >= earlier.time)) return;
    reports[kind] = { time, outcome, durationMs, exitCode };
    if (KINDS.find((each) => reports[each]) === kind) reports.witness = witness;
    this.changed.add(reports);
    if (agent || !/^(Agent|Task|Skill)$/.test(tool)) return;
    if (reports.end ?? reports.batch) this.waiting.delete(id);
    else this.waiting.set(id, turn);
  }

  private open(id: string, witness: Witness): Reports {
    const key = this.calls.size;
    const reports = {
      id,
      key,
      witness,
      start: undefined,
      end: undefined,
      batch: undefined,
      verdict: undefined,
    };
    this.calls.set(id, reports);
    return reports;
  }

  private statusOf({ witness, start, end, batch, verdict }: Reports): StepStatus {
    const outcome = verdict?.outcome ?? end?.outcome;
    if (outcome) return outcome;
    // A call that was announced and then turns up in a batch with no end of its own was denied.
    if (batch && !end) return start ? 'unfinished' : (batch.outcome ?? 'unfinished');
    const isAwaited = (turn?: string): boolean => [...this.waiting.values()].includes(turn);
    return this.endings.isOver(witness, isAwaited) ? 'unfinished' : 'running';
  }
}

function kindOf(event: string, { isVerdict }: LoggedCall): Kind {
  if (isVerdict) return 'verdict';
  return event === 'PreToolUse' ? 'start' : event === 'PostToolBatch' ? 'batch' : 'end';
}

/** A batch lists every call. On its own it proves only those that it says were rejected. */
function reportsCall({ start, end, batch }: Reports): boolean {
  return (start ?? end ?? batch?.outcome) !== undefined;
}

function callOf({ id, key, witness, start, end, verdict }: Reports, status: StepStatus): NamedCall {
  const durationMs =
    end?.durationMs ?? verdict?.durationMs ?? (start && end ? Math.max(0, end.time - start.time) : null);
  return {
    key,
    id,
    tool: witness.tool,
    status,
    files: witness.files,
    summary: witness.summary,
    startMs: start ? start.time : Math.max(0, witness.time - (durationMs ?? 0)),
    durationMs,
    exitCode: (verdict ?? end)?.exitCode ?? null,
    agent: witness.agent?.type ?? null,
    agentId: witness.agent?.id ?? null,
    task: witness.task ?? null,
    turn: witness.turn ?? null,
  };
}
