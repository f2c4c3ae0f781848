// The bundle that context-start.cjs loads. docs/components.md describes these functions to users.
import { overview as overviewOf } from '../context/overview';
import type { Envelope } from '../hosts/envelope';
import { noteFailure } from './handle';

export { handOver } from '../handoff/hand-over';
export { handle, observe, replace } from './handle';

/** The time counts from the start of the hook. A fault in the index does not cost the agent its handoff. */
export async function overview(
  { event, projectPath }: Envelope,
  { maxLength, waitSeconds }: { maxLength: number; waitSeconds: number },
): Promise<string | undefined> {
  if (event !== 'SessionStart') return undefined;
  const waitMs = Math.max(0, waitSeconds - process.uptime()) * 1000;
  return overviewOf(projectPath, { waitMs, maxLength }).catch(noteFailure);
}
