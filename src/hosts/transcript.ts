import type { Fields } from '../platform/unknown';
import type { Failure, CallOutcome } from './envelope';

/** What a session's transcript says has happened. A call and its ending may come apart, with the same id. */
export type TranscriptEvent =
  | { readonly kind: 'prompt'; readonly text: string }
  | { readonly kind: 'command'; readonly id: string; readonly command: string }
  | { readonly kind: 'edit'; readonly id: string; readonly files: readonly string[] }
  | {
      readonly kind: 'ending';
      readonly id: string;
      readonly outcome?: CallOutcome;
      readonly exitCode?: number;
    }
  | { readonly kind: 'answer' | 'rewind' }
  | { readonly kind: 'failure'; readonly failure: Failure };

/** How to read a host's own record of a session, which is JSON Lines. */
export interface TranscriptFormat {
  /** The files that hold the session, the earliest first, where the one that hooks are told of is not all. */
  files?(named: string, session: string): string[];
  /** Both have the latest first. Prompts that the user has taken back by a rewind are left out. */
  read(records: Iterable<Fields>): Iterable<TranscriptEvent>;
}
