import type { Rule } from '../rule';
import { scriptSyntax } from './script-syntax';
import { settingsSyntax } from './settings-syntax';

export const HOOK_RULES: readonly Rule[] = [settingsSyntax, scriptSyntax];
