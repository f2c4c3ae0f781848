import { linesFromEnd } from '../../platform/lines';
import { attempt } from '../../platform/errors';
import { asFields, asNumber, asText, type Fields } from '../../platform/unknown';
import type { CallOutcome, CallResult } from '../envelope';

const MAX_BYTES_READ = 16 * 1024 * 1024;
const OUTCOMES: Partial<Record<string, CallOutcome>> = { completed: 'ok', failed: 'failed' };

/** How one call ended, or those of the latest turn, by the end of a transcript. */
export function verdictsIn(transcript: string | undefined, call?: string): CallResult[] {
  const verdicts: CallResult[] = [];
  for (const line of transcript ? linesFromEnd(transcript, MAX_BYTES_READ) : []) {
    if (call && !line.includes(call)) continue;
    const record = asFields(asFields(attempt((): unknown => JSON.parse(line))).payload);
    if (record.type === 'task_started') break;
    const verdict = verdictOf(record);
    if (call && verdict?.id === call) return [verdict];
    if (!call && verdict) verdicts.push(verdict);
  }
  return verdicts;
}

export function verdictOf(record: Fields): CallResult | undefined {
  const item = asFields(record.item);
  const id = asText(item.id ?? record.call_id);
  if (!id) return undefined;
  if (
    record.type === 'custom_tool_call_output' &&
    asText(record.output)?.startsWith('apply_patch verification failed')
  )
    return { id, tool: 'apply_patch', outcome: 'failed' };
  if (record.type !== 'item_completed') return undefined;
  const outcome = OUTCOMES[asText(item.status) ?? ''] ?? 'unfinished';
  if (item.type === 'FileChange') return { id, tool: 'apply_patch', outcome };
  if (item.type !== 'CommandExecution') return undefined;
  const exitCode = asNumber(item.exit_code) || undefined;
  const [started, completed] = [asNumber(record.started_at_ms), asNumber(record.completed_at_ms)];
  const durationMs = started && completed && completed > started ? completed - started : undefined;
  return {
    id,
    tool: 'Bash',
    outcome: exitCode && outcome === 'ok' ? 'failed' : outcome,
    exitCode,
    durationMs,
  };
}
