import type { Environment } from '../platform/environment';

/** The user's own prefix, as it stood in the file that now has Tackle's, and as it is set anywhere else. */
export const MOVED_PREFIX = 'TACKLE_MOVED_PREFIX';
export const INHERITED_PREFIX = 'TACKLE_INHERITED_PREFIX';

/** How to time a host's hooks without editing them: by a script that the host puts in front of each command. */
export interface Tracing {
  /** The user's own settings in a checkout, and the table of variables in any of the host's settings. */
  readonly settingsFile: string;
  readonly table: string;
  /** The variable that names the script. */
  readonly variable: string;
  /** Every command fails without it, so it lies where removing Tackle, or moving or cleaning a checkout, leaves it. */
  scriptPath(environment: Environment): string;
  /** It appends `{start, end, exitCode, cksum}` to the session's file in `tracesFolder`, if that exists. */
  script(environment: Environment): string;
  /** Why it cannot work on this machine, if it cannot. */
  obstacle(environment: Environment): string | undefined;
}
