// Content, on its way to being shown. The page gets it, so nothing here needs Node.

/** What an edit, a turn or a session did to a file. */
export interface FileDiff {
  /** Relative to the project, with `/`. */
  readonly file: string;
  /** Null where the file did not exist. */
  readonly before: string | null;
  readonly after: string | null;
  /** Set where the host has kept only the lines around the changes, so the texts are excerpts. */
  readonly isPartial: boolean;
  /** The first line of `after` that differs, from 1. */
  readonly line: number;
  /** Unified. */
  readonly diff: string;
}

export interface ChangedFile {
  readonly file: string;
  /** Unset for a file that a command wrote: hosts keep no text of those. */
  readonly change?: FileDiff;
}

/** Each is null where the transcript does not have it. */
export interface StepContent {
  readonly input: string | null;
  /** Or the error. */
  readonly output: string | null;
  /** Why it was blocked, denied or cut off. */
  readonly reason: string | null;
  readonly changes: readonly FileDiff[];
  /** What each of the call's `hooks` said, in their order. */
  readonly hookMessages: readonly (string | null)[];
}

export const NO_CONTENT: StepContent = {
  input: null,
  output: null,
  reason: null,
  changes: [],
  hookMessages: [],
};
