import type { Environment } from '../platform/environment';
import type { Fields } from '../platform/unknown';

/** What a host's transcript says of a hook, a skill or an agent. */
export type Trace = { readonly timeMs: number } & (
  | {
      readonly kind: 'hook';
      readonly event: string;
      /** Its command or, if it has one, its status message. The host names no background hook. */
      readonly label?: string;
      /** Set where each of the hook's chances to run leaves an `occasion` of this name. */
      readonly sample?: string;
      readonly durationMs?: number;
      /** Set where the run, if it failed, has just had a record of its own. */
      readonly isSummary?: boolean;
      /** Why it failed, not yet redacted. Blocking is no failure. */
      readonly failure?: string;
    }
  | { readonly kind: 'skill' | 'agent'; readonly name: string; readonly id?: string }
  /** A hook that succeeds silently leaves no record, so only these tell that it has had runs besides its failures. */
  | { readonly kind: 'occasion'; readonly name: string }
);

export interface TraceSource {
  /** Why a hook may have run although there is no record of it. */
  readonly silence: string;
  /** The transcripts of the project's sessions. */
  files(project: string, environment: Environment): Promise<string[]>;
  /** Found in each line that is worth parsing. */
  readonly marker: RegExp;
  read(record: Fields): Trace[];
}
