import { join } from 'node:path';
import type { HostProfile } from '../profile';
import { claudeTranscript } from './transcript';

export const claudeProfile: HostProfile = {
  id: 'claude',
  folder: '.claude',
  settingsPattern: /(?:^|\/)\.claude\/(?:settings[\w.]*|hooks)\.json$/,
  worktreesFolder: '.claude/worktrees',
  shell: { marker: 'CLAUDECODE', sessionVariable: 'CLAUDE_CODE_SESSION_ID' },
  transcript: claudeTranscript,
  readOnlyAgent: {
    tools: ['Read', 'Grep', 'Glob'],
    launcherFolders: (project, { CLAUDE_PLUGIN_ROOT: plugin }) => [
      join(project, '.claude/skills'),
      ...(plugin ? [join(plugin, 'skills'), plugin] : []),
    ],
  },
};
