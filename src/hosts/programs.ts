import type { HostId } from './envelope';

/** A host's program, which is named after the host's id. */
interface Program {
  /** The npm package that brings it. */
  readonly package: string;
  /** The arguments that open a session in a terminal, with a first prompt. */
  opening(prompt: string): string[];
}

export const PROGRAMS: Readonly<Record<HostId, Program>> = {
  claude: { package: '@anthropic-ai/claude-code', opening: (prompt) => [prompt] },
  codex: { package: '@openai/codex', opening: (prompt) => [prompt] },
  gemini: { package: '@google/gemini-cli', opening: (prompt) => ['--prompt-interactive', prompt] },
};
