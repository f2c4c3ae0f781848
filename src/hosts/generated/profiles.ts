// Made from ../registry.ts by `npm run hosts`.
import { claudeProfile } from '../claude/profile';
import { codexProfile } from '../codex/profile';
import { geminiProfile } from '../gemini/profile';
import { copilotProfile } from '../copilot/profile';
import type { HostProfile } from '../profile';
import type { HostId } from '../registry';

export const PROFILES: Readonly<Record<HostId, HostProfile>> = {
  claude: claudeProfile,
  codex: codexProfile,
  gemini: geminiProfile,
  copilot: copilotProfile,
};
