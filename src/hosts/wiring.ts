import type { Fields } from '../platform/unknown';
import type { HostEventName } from './envelope';

/** How a hook script is attached to an event. A background hook never holds the agent up. */
export interface Trigger {
  readonly event: HostEventName;
  readonly background?: boolean;
  readonly timeoutSeconds?: number;
  /** Set where a script that cannot run must not let the call pass in silence. */
  readonly isGuard?: true;
  /** Set where the event only stands in for another, and so is not wired on a host that has that one. */
  readonly standsInFor?: 'start after compaction';
}

/** What a handler is to run. */
export interface HookCommand {
  /** Relative to the project. */
  readonly script: string;
  /** Plain words: the host's id, and then any scripts that this one is to run. */
  readonly args: string;
  /** For a host that names its hooks. */
  readonly name: string;
  /** Whether the project lies below the root of its repository. */
  readonly isNested: boolean;
}

export const USUAL_TIMEOUT_SECONDS = 10;

/** What ends a command, so that only a guard's failure reaches the host. */
export function endingFor({ isGuard }: Trigger): string {
  return isGuard ? '' : '; exit 0';
}

/** Where Tackle's components go. Paths are relative to the project. */
export interface Wiring {
  /** Tackle writes to the first, which the project shares. Users may move its entries to the others. */
  readonly settingsFiles: readonly [string, ...string[]];
  readonly allowsComments?: boolean;
  /** Whether the host also reads them when it is started in a folder below the project. */
  readonly appliesInSubfolders: boolean;
  /** Set where the host reads them only at the root of a repository. */
  readonly needsRepositoryRoot?: boolean;
  readonly skillsFolder: string;
  /** Starts the ids of the components in `skillsFolder`, which locks store. Hosts that share the folder share it. */
  readonly idPrefix: string;
  /** Unset where the host cannot run a skill in an agent of Tackle's. */
  readonly agentsFolder?: string;
  /** The file in a skill's folder that keeps the model from starting it, where the frontmatter cannot. */
  readonly userOnlyFile?: string;
  /** Where the user's own rules allow a command, with any arguments, to run unasked. */
  readonly permissions?: {
    readonly file: string;
    readonly list: readonly string[];
    readonly ruleFor: (command: string) => string;
  };
  /** What the user must do before newly wired hooks run. */
  readonly approval?: string;
  /** Where an approval goes by a hook's place: the entry that holds the place of one that is removed. */
  readonly placeholder?: Fields;
  /** What the user must do once hooks have changed places. */
  readonly moved?: string;
  /** The host's name for the trigger's event. Nothing, where it has none. */
  eventFor(trigger: Trigger): string | undefined;
  /** Unless it is a guard's, its command exits 0, in sh and PowerShell alike. It may hold a `matcher`, which goes into the entry around it. */
  handler(command: HookCommand, trigger: Trigger): Fields;
}
