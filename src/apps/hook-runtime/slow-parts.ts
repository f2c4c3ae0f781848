import type { SlowParts } from '../../packs/tasks/session/store';
import { noteFailure } from './handle';

export function loadSlowParts(): SlowParts {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- A bundle of its own, loaded only when needed.
  const parts = require('./task-store.cjs') as SlowParts;
  // A hook that cannot write still has its say.
  return { ...parts, syncTasks: (project, tree) => parts.syncTasks(project, tree).catch(noteFailure) };
}
