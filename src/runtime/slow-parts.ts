import type { SlowParts } from '../tasks/session/store';

export function loadSlowParts(): SlowParts {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A bundle of its own, loaded only when needed.
  return require('./task-store.cjs') as SlowParts;
}
