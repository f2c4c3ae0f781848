import type { Rule } from '../rule';

export const DEFINITION_RULES: readonly Rule[] = [];
