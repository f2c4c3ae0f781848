import type { Frontmatter } from '../../formats/frontmatter';
import type { Excerpt } from '../../formats/shell/excerpt';
import type { ParsedCommand, Shell } from '../../formats/shell/model';
import type { Parsed } from '../../formats/tree';
import type { WrittenHook } from '../../hosts/hook-format';
import type { Host, ConfigSource, HostSetup, ProjectContext } from '../../hosts/host';
import type { Unreadable } from '../../platform/disk';
import type { TextFile } from '../../platform/text-file';

interface Found {
  readonly host: Host;
  readonly place: ConfigSource;
  readonly source: TextFile;
  readonly hooks: readonly Hook[];
  /** Those that the host never sees, since a key around them is written again further down. */
  readonly hiddenHooks?: readonly Hook[];
  /** The functions of the mod that it names. They have no command, and no entry in the `hooks` table. */
  readonly mods?: readonly Hook[];
}

/** A file with a `hooks` table: a settings file, or a plugin's. */
export interface SettingsFile extends Found, Parsed {
  readonly kind: 'settings';
}

/** A skill, a command file (a skill with no folder) or an agent. */
export interface Definition extends Found {
  readonly kind: 'skill' | 'agent';
  /** What the host calls it. */
  readonly name: string;
  readonly frontmatter: Frontmatter;
  /**
   * Set for a file that lies where the host does not look: under a wrong `name`, at a wrong `depth`,
   * `loose` in the skills folder, behind a `link`, or in a `format` that it does not read.
   */
  readonly misplaced?: 'name' | 'depth' | 'loose' | 'link' | 'format';
}

export type InventoryFile = SettingsFile | Definition;

/** A written hook, with what its command would do. */
export interface Hook extends WrittenHook, ParsedCommand {
  /** The one that runs on this system. */
  readonly command?: string;
  /** The command, if a POSIX shell runs it. */
  readonly line?: Excerpt;
  /** The command, if PowerShell runs it. */
  readonly powerShellLine?: Excerpt;
  readonly shell: Shell;
  /** The absolute path of the first script that the command starts, where that can be known. */
  readonly script?: string;
  /** Set where a prefix keeps the command from running. `command` is then only the part that still runs. */
  readonly switchedOff?: true;
}

export interface Inventory extends ProjectContext {
  readonly files: readonly InventoryFile[];
  readonly unreadable: readonly (Unreadable & { readonly place: ConfigSource })[];
  readonly setups: ReadonlyMap<Host, HostSetup>;
}
