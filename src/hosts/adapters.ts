import { claudeAdapter } from './claude/adapter';
import { codexAdapter } from './codex/adapter';
import type { Adapter } from './envelope';
import { geminiAdapter } from './gemini/adapter';

/** Kept apart from `HOSTS`, so that a hook loads no parser that it does not need. The least particular is last. */
export const ADAPTERS: readonly Adapter[] = [codexAdapter, geminiAdapter, claudeAdapter];
