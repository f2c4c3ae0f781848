import { isDryRun } from '../../platform/dry-run';
import type { Envelope } from '../../hosts/envelope';
import { noteSession } from '../../sessions/running';
import { attempt } from '../../platform/errors';
import { hasPack } from './script';

/** A claim on a task lapses with its session. The workflow's hook notes that too, and two notes of one event would mislead. */
export function withHeartbeat(event: Envelope): Envelope {
  if (!hasPack('workflow') && !isDryRun()) attempt(() => noteSession(event));
  return event;
}
