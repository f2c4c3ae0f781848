// Made from ../registry.ts by `npm run hosts`.
import { claudeAdapter } from '../claude/adapter';
import { codexAdapter } from '../codex/adapter';
import { geminiAdapter } from '../gemini/adapter';
import { copilotAdapter } from '../copilot/adapter';
import type { Adapter } from '../envelope';
import type { HostId } from '../registry';

export const ADAPTERS: Readonly<Record<HostId, Adapter>> = {
  claude: claudeAdapter,
  codex: codexAdapter,
  gemini: geminiAdapter,
  copilot: copilotAdapter,
};
