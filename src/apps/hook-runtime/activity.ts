import type { Envelope } from '../../hosts/envelope';
import { record as append } from '../../sessions/activity/record';
import { BUNDLE, hasPack, survive } from './script';

export { waitForBackgroundHooks } from '../../sessions/activity/record';

export function record(event: Envelope): void {
  // The scripts that run on each tool call serve no other pack, and so need not read the lock.
  if (BUNDLE === 'activity' || hasPack('activity')) survive(() => append(event));
}
