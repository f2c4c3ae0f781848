import { wiring as claude } from '../claude/wiring';
import type { Wiring } from '../wiring';

export const wiring: Wiring = {
  ...claude,
  settingsFiles: ['.codex/hooks.json'],
  skillsFolder: '.agents/skills',
};
