/** A host's program, which is named after the host's id. */
export interface Program {
  /** The npm package that brings it. */
  readonly package: string;
  /** The arguments that open a session in a terminal, with a first prompt. */
  opening(prompt: string): string[];
}
