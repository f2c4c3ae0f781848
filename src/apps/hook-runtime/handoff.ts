// The bundle of the hooks that write handoffs. docs/reference/hook-scripts.md describes these functions to users.
import { record as recordAlways } from '../../sessions/activity/record';
import { writeHandoff as writeAlways } from '../../packs/context/handoff/write';
import { survive } from './handle';
import { inPack } from './packs';

export { asFailure } from '../../packs/context/handoff/failure';
export { handle, observe, replace } from './handle';

export const record = inPack('activity', (event) => survive(() => recordAlways(event)));
export const writeHandoff = inPack('context', writeAlways);
