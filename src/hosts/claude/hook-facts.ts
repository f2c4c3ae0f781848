import type { HookFacts } from '../hook-facts';

export const hookFacts: HookFacts = { version: '2.1.358' };
