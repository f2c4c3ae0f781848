import type { HostId } from './envelope';
import type { Program } from './program';

export const PROGRAMS: Readonly<Record<HostId, Program>> = {
  claude: { package: '@anthropic-ai/claude-code', opening: (prompt) => [prompt] },
  codex: { package: '@openai/codex', opening: (prompt) => [prompt] },
  gemini: { package: '@google/gemini-cli', opening: (prompt) => ['--prompt-interactive', prompt] },
};
