/** The host's own account of a run, its subagents included. */
export interface Figures {
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
  readonly durationMs: number;
  readonly turns: number;
  /** Calls that would have needed the user's permission. */
  readonly denials: number;
  readonly answer: string;
  readonly isError: boolean;
}

/** How to run one prompt with nobody at the keyboard. */
export interface Headless {
  /** What a session sets for the commands that it runs, and what would tie a new session to it. */
  readonly sessionVariables: RegExp;
  /** For one prompt on standard input. It may edit files in its folder and start these skills, and gets no other new right. */
  argumentsFor(skills: readonly string[]): string[];
  figuresIn(stdout: string): Figures | undefined;
}
