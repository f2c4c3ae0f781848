import type { Envelope } from '../../hosts/envelope';
import { handOver as handOverWith } from '../../packs/context/handoff/hand-over';
import { overview as overviewOf } from '../../packs/context/overview';
import { isDryRun } from '../../platform/dry-run';
import { startInBackground } from '../../platform/processes/background';
import { MAX_ANSWER } from './answers';
import { shared } from './group';
import { noteFailure } from './script';
import { treeOf } from './tree';

const MIN_OVERVIEW = 300;

let handoffLength = 0;

/** A handoff that takes too long to bring up to date is left to `tackle handoff`, which outlives the hook. */
export function handOver(event: Envelope): string {
  const text = handOverWith(event, ({ session }) => {
    if (!isDryRun())
      startInBackground(['handoff', `--session=${session}`], { folder: event.projectPath }).on(
        'error',
        noteFailure,
      );
  });
  handoffLength = text.length;
  return text;
}

/** The time counts from the start of the hook. A fault in the index does not cost the agent its handoff. */
export async function overview(
  event: Envelope,
  { maxLength, waitSeconds }: { maxLength: number; waitSeconds: number },
): Promise<string | undefined> {
  if (event.event !== 'SessionStart') return undefined;
  // The map gives way to the handoff, and to what the event's other scripts have had to say by now.
  await new Promise(setImmediate);
  const room = MAX_ANSWER - handoffLength - (shared.tackleGroup?.saidLength ?? 0);
  if (room < MIN_OVERVIEW) return undefined;
  const waitMs = Math.max(0, waitSeconds - process.uptime()) * 1000;
  return overviewOf(event.projectPath, { waitMs, maxLength: Math.min(maxLength, room) }, treeOf(event)).catch(
    noteFailure,
  );
}
