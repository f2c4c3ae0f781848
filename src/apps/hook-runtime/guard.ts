// The bundle that read-only-guard.cjs loads. docs/reference/hook-scripts.md describes these functions to users.
import type { Decision } from '../../hosts/envelope';

export { objectionToReader } from '../../packs/context/guard/read-only';
export { handle, observe } from './handle';

export function deny(reason: string): Decision {
  return { action: 'deny', text: reason };
}
