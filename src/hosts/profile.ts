import type { Variables } from '../platform/environment';
import type { HostId } from './registry';
import type { TranscriptFormat } from './transcript';

/** What Tackle's own hooks need to know of a host. Unlike a whole `Host`, it loads no parser. */
export interface HostProfile {
  readonly id: HostId;
  /** The folder whose presence marks a project of this host's. */
  readonly folder: string;
  /** Set where other programs use `folder` too: the folders in it that are the host's. */
  readonly subfolders?: readonly string[];
  /** A folder that it reads along with other hosts. */
  readonly sharedFolder?: string;
  /** Matches the paths of its settings files in a project. They may hold secrets, so the code index skips them. */
  readonly settingsPattern: RegExp;
  /** Where it keeps working copies of the project. */
  readonly worktreesFolder?: string;
  readonly shell?: AgentShell;
  readonly transcript?: TranscriptFormat;
  /** What Tackle's read-only agent may use, on a host that can run it. */
  readonly readOnlyAgent?: {
    readonly tools: readonly string[];
    /** The folders in which Tackle's launcher may be. */
    launcherFolders(project: string, variables: Variables): string[];
  };
}

/** The shell in which a host runs its agent's commands. */
export interface AgentShell {
  /** The variable that marks such a command. */
  readonly marker: string;
  readonly sessionVariable?: string;
  /** Whether the command is in a sandbox that forbids the sockets over which Node talks to a child. */
  blocksSockets?(variables: Variables): boolean;
  /** Where the shell hides git's hooks and system settings: the changes to its variables that undo that. */
  unmaskGit?(variables: Variables): Variables | undefined;
}

/** The folders whose presence shows that a project has something for this host. */
export function foldersOf({ folder, subfolders, sharedFolder }: HostProfile): string[] {
  const own = subfolders?.map((name) => `${folder}/${name}`) ?? [folder];
  return sharedFolder ? [...own, sharedFolder] : own;
}
