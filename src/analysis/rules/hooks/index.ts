import type { Rule } from '../rule';
import { commandBashism } from './command-bashism';
import { commandPlatform } from './command-platform';
import { commandPowerShell } from './command-powershell';
import { commandSyntax } from './command-syntax';
import { duplicateKey } from './duplicate-key';
import { exitBlocks } from './exit-blocks';
import { hookCannotBlock } from './hook-cannot-block';
import { hookCondition } from './hook-condition';
import { hookDuplicate } from './hook-duplicate';
import { hookEvent } from './hook-event';
import { hookKey } from './hook-key';
import { hookMisplaced } from './hook-misplaced';
import { hookShape } from './hook-shape';
import { hookTimeout } from './hook-timeout';
import { hookType } from './hook-type';
import { inputField } from './input-field';
import { inputUnread } from './input-unread';
import { inputValue } from './input-value';
import { matcherIgnored } from './matcher-ignored';
import { matcherSlow } from './matcher-slow';
import { matcherUnmatched } from './matcher-unmatched';
import { mcpServer } from './mcp-server';
import { outputUnread } from './output-unread';
import { pathPersonal } from './path-personal';
import { permissionRule } from './permission-rule';
import { pluginManifest } from './plugin-manifest';
import { pluginMarketplace } from './plugin-marketplace';
import { pluginModule } from './plugin-module';
import { programMissing } from './program-missing';
import { scriptIdle } from './script-idle';
import { scriptImport } from './script-import';
import { scriptLineEnds } from './script-line-ends';
import { scriptMissing } from './script-missing';
import { scriptModuleType } from './script-module-type';
import { scriptNotExecutable } from './script-not-executable';
import { scriptRelative } from './script-relative';
import { scriptShebang } from './script-shebang';
import { scriptSyntax } from './script-syntax';
import { settingsIgnored } from './settings-ignored';
import { settingsSyntax } from './settings-syntax';
import { settingsValue } from './settings-value';
import { stopLoop } from './stop-loop';
import { variablePasted } from './variable-pasted';
import { variableUnquoted } from './variable-unquoted';
import { variableUnset } from './variable-unset';
import { windowsPortability } from './windows-portability';
import { worktreeLogger } from './worktree-logger';

export const HOOK_RULES: readonly Rule[] = [
  commandBashism,
  commandPlatform,
  commandPowerShell,
  commandSyntax,
  duplicateKey,
  exitBlocks,
  hookCannotBlock,
  hookCondition,
  hookDuplicate,
  hookEvent,
  hookKey,
  hookMisplaced,
  hookShape,
  hookTimeout,
  hookType,
  inputField,
  inputUnread,
  inputValue,
  matcherIgnored,
  matcherSlow,
  matcherUnmatched,
  outputUnread,
  pathPersonal,
  programMissing,
  scriptLineEnds,
  scriptMissing,
  scriptModuleType,
  scriptIdle,
  scriptImport,
  scriptNotExecutable,
  scriptRelative,
  scriptShebang,
  scriptSyntax,
  settingsSyntax,
  settingsValue,
  settingsIgnored,
  permissionRule,
  mcpServer,
  pluginManifest,
  pluginMarketplace,
  pluginModule,
  stopLoop,
  variablePasted,
  variableUnquoted,
  variableUnset,
  windowsPortability,
  worktreeLogger,
];
