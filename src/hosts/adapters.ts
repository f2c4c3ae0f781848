import { claudeAdapter } from './claude/adapter';
import type { Adapter } from './envelope';

/** Kept apart from `HOSTS`, so that a hook loads no parser that it does not need. */
export const ADAPTERS: readonly Adapter[] = [claudeAdapter];
