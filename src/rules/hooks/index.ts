import type { Rule } from '../rule';
import { commandSyntax } from './command-syntax';
import { hookCondition } from './hook-condition';
import { hookEvent } from './hook-event';
import { hookMisplaced } from './hook-misplaced';
import { hookShape } from './hook-shape';
import { hookType } from './hook-type';
import { matcherUnmatched } from './matcher-unmatched';
import { programMissing } from './program-missing';
import { scriptLineEnds } from './script-line-ends';
import { scriptMissing } from './script-missing';
import { scriptModuleType } from './script-module-type';
import { scriptNotExecutable } from './script-not-executable';
import { scriptShebang } from './script-shebang';
import { scriptSyntax } from './script-syntax';
import { settingsSyntax } from './settings-syntax';
import { settingsValue } from './settings-value';
import { variableUnquoted } from './variable-unquoted';
import { variableUnset } from './variable-unset';
import { worktreeLogger } from './worktree-logger';

export const HOOK_RULES: readonly Rule[] = [
  commandSyntax,
  hookCondition,
  hookEvent,
  hookMisplaced,
  hookShape,
  hookType,
  matcherUnmatched,
  programMissing,
  scriptLineEnds,
  scriptMissing,
  scriptModuleType,
  scriptNotExecutable,
  scriptShebang,
  scriptSyntax,
  settingsSyntax,
  settingsValue,
  variableUnquoted,
  variableUnset,
  worktreeLogger,
];
