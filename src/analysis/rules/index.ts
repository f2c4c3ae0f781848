import { DEFINITION_RULES } from './definitions';
import { HOOK_RULES } from './hooks';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = [...HOOK_RULES, ...DEFINITION_RULES];
