import { attempt } from '../../platform/errors';
import { linesFromEnd } from '../../platform/lines';
import { asFields } from '../../platform/unknown';
import type { CallResult } from '../envelope';
import type { TranscriptEvent } from '../transcript';
import { events } from './transcript';

const MAX_BYTES_READ = 16 * 1024 * 1024;

/** How one call ended, or those of the latest turn. Hooks are not told, and the log must say it without the transcript. */
export function verdictsIn(transcript: string | undefined, call?: string): CallResult[] {
  const verdicts: CallResult[] = [];
  for (const line of transcript ? linesFromEnd(transcript, MAX_BYTES_READ) : []) {
    if (call && !line.includes(call)) continue;
    const told = events(asFields(attempt((): unknown => JSON.parse(line))));
    if (told[0]?.kind === 'turn') break;
    const verdict = verdictOf(told);
    if (call && verdict?.id === call) return [verdict];
    if (!call && verdict) verdicts.push(verdict);
  }
  return verdicts;
}

function verdictOf(told: readonly TranscriptEvent[]): CallResult | undefined {
  const result = told.find((event) => event.kind === 'result');
  const isBadPatch = result?.output?.startsWith('apply_patch verification failed');
  const tool = told.find((event) => event.kind === 'call')?.tool ?? (isBadPatch && 'apply_patch');
  if (!result || !tool) return undefined;
  const { id, outcome, exitCode, durationMs } = result;
  const isKnown = outcome === 'ok' || outcome === 'failed';
  return {
    id,
    tool,
    outcome: isKnown ? outcome : 'unfinished',
    exitCode,
    durationMs: durationMs || undefined,
  };
}
