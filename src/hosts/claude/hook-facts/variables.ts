import type { VariableFacts } from '../../hook-facts';
import { onlyInInput } from '../../input-variables';

export function fillsForPowerShell(written: string): boolean {
  return /^\$\{CLAUDE_(PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\}$/.test(written);
}

export const variables: VariableFacts = {
  set: new Map(
    Object.entries({
      CLAUDE_PROJECT_DIR: 'The folder in which the session started.',
      CLAUDE_PLUGIN_ROOT: 'The folder of the plugin or skill that defines the hook.',
      CLAUDE_PLUGIN_DATA: "A folder for a plugin's data, which outlasts its updates.",
      CLAUDE_ENV_FILE: 'On SessionStart, a file for export lines that later shell commands get.',
      CLAUDE_CODE_SESSION_ID: 'The id of the session.',
      CLAUDE_PID: 'The process id of Claude Code.',
    }),
  ),
  project: 'CLAUDE_PROJECT_DIR',
  fillsForPowerShell,
  portableProjectWord: '${CLAUDE_PROJECT_DIR}',
  projectWord: '$CLAUDE_PROJECT_DIR',
  mistakenForProject: ['GEMINI_PROJECT_DIR'],
  settingsTable: 'env',
  root: 'CLAUDE_PLUGIN_ROOT',
  pluginOnly: ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA'],
  mistakenForRoot: ['CLAUDE_SKILL_DIR', 'CLAUDE_PLUGIN_DIR'],
  onlyInInput,
};
