import type { Envelope } from '../../hosts/envelope';
import { isDryRun } from '../../platform/dry-run';
import { noteSession } from '../../sessions/running';
import { hasPack } from './script';

/** A claim on a task lapses with its session. The workflow's hook notes that too, and two notes of one event would mislead. */
export async function withHeartbeat(event: Envelope): Promise<Envelope> {
  if (!hasPack('workflow') && !isDryRun()) await noteSession(event).catch(() => undefined);
  return event;
}
