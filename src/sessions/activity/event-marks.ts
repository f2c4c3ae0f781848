import type { Agent } from '../../hosts/envelope';
import type { LogEntry } from './entry';
import { isHostFailure, type Mark } from './mark';

type Label = Pick<Mark, 'kind' | 'title'>;

/** A compaction takes minutes at worst. */
const REPEAT_MS = 10 * 60 * 1000;

const COMPACTION: Label = { kind: 'compaction', title: 'Context compacted' };
const STOP: Label = { kind: 'stop', title: 'Stopped' };

/** By event and cause, else by event. */
const LABELS = new Map<string, Label>([
  ['PreCompact', COMPACTION],
  ['PreCompact auto', { ...COMPACTION, title: 'Context compacted, as it was full' }],
  ['PreCompact manual', { ...COMPACTION, title: 'Context compacted on request' }],
  ['SessionStart compact', COMPACTION],
  ['SessionStart resume', { kind: 'resume', title: 'Session resumed' }],
  ['SessionStart clear', { kind: 'clear', title: 'Context cleared' }],
  ['StopFailure', { kind: 'error', title: 'Stopped by an error' }],
  ['StopFailure rate_limit', { kind: 'rate_limit', title: 'Stopped by a rate limit' }],
  ['StopFailure outage', { kind: 'outage', title: 'Stopped by an outage' }],
  ['Interrupt', { kind: 'interrupt', title: 'Interrupted' }],
  ['Stop', STOP],
  ['SessionEnd', STOP],
]);

/** A subagent's turn is not the session's: only its failure is marked, and as its own. */
export function labelFor(event: string, cause = '', agent?: Agent): Label | undefined {
  const label = LABELS.get(`${event} ${cause}`) ?? LABELS.get(event);
  if (!label || !agent) return label;
  if (isHostFailure(label))
    return {
      kind: 'subagent_failure',
      title: label.title.replace('Stopped', `Subagent ${agent.type} stopped`),
    };
  return label === STOP || label.kind === 'interrupt' ? undefined : label;
}

/** Collects the marks among a session's events. */
export class EventMarks {
  readonly all: Mark[] = [];
  private readonly latest = new Map<Mark['kind'], Mark>();
  private workedAt = -Infinity;

  add({ event, payload: { calls, cause, turn, agent } }: LogEntry, time: number): void {
    if (event === 'PreToolUse' || event === 'UserPromptSubmit') this.workedAt = Math.max(this.workedAt, time);
    if (calls.length > 0) return;
    const label = labelFor(event, cause, agent);
    if (!label || this.isRepeat(label, turn, time)) return;
    const mark = { ...label, key: `event-${this.all.length}`, startMs: time, turn: agent ? undefined : turn };
    this.all.push(mark);
    this.latest.set(label.kind, mark);
  }

  /** Two events tell of each compaction, and two may tell of a failure. */
  private isRepeat(label: Label, turn: string | undefined, time: number): boolean {
    const earlier = this.latest.get(label.kind);
    if (!earlier || label.kind === 'subagent_failure') return false;
    const isIdleSince = this.workedAt <= earlier.startMs;
    // The session's end tells of its last failure again, however much later, and names no turn.
    if (isHostFailure(label) && earlier.turn) return turn ? turn === earlier.turn : isIdleSince;
    return isIdleSince && time - earlier.startMs < REPEAT_MS;
  }
}
