import type { Disk } from '../base/disk';
import type { Environment, Variables } from '../base/environment';
import type { Fields } from '../base/unknown';
import type { DefinitionFacts } from './definition-facts';
import type { HostEventName, HostId } from './envelope';
import type { HookFacts } from './hook-facts';

export type Scope = 'project' | 'local' | 'user' | 'plugin';

export interface Plugin {
  readonly name: string;
  readonly root: string;
  readonly version?: string;
}

/** A file or folder that a host reads. It need not exist. */
export interface Place {
  /** `settings` and `hooks` are files with a `hooks` table; the others are folders, or one file of that kind. */
  readonly holds: 'settings' | 'hooks' | 'skills' | 'commands' | 'agents';
  readonly path: string;
  readonly scope: Scope;
  readonly plugin?: Plugin;
}

export interface Surroundings {
  readonly project: string;
  readonly environment: Environment;
  readonly disk: Disk;
}

/** How one host is set up for one project. */
export interface Setup {
  readonly places: readonly Place[];
  readonly trusted: boolean;
  /** The settings file that switches this off, if one does. */
  switchedOffBy(item: { kind: 'hook' | 'skill' | 'agent'; name: string; scope: Scope }): string | undefined;
}

/** How a hook script is attached to an event. A background hook never holds the agent up. */
export interface Trigger {
  readonly event: HostEventName;
  readonly background?: boolean;
}

/** Where Tackle's components go. Paths are relative to the project. */
export interface Wiring {
  readonly settingsFile: string;
  readonly skillsFolder: string;
  handler(script: string, trigger: Trigger): Fields;
  /** The settings entry that switches a skill off: `{ [table]: { [skill]: value } }`. */
  readonly skillSwitch: { readonly table: string; readonly off: string };
}

export interface Host {
  readonly id: HostId;
  readonly title: string;
  /** The folder whose presence marks a project of this host's. */
  readonly folder: string;
  readonly hookFacts: HookFacts;
  readonly definitionFacts: DefinitionFacts;
  readonly wiring: Wiring;
  survey(surroundings: Surroundings): Setup;
  /** The variables that the host sets for a hook's command. */
  hookVariables(project: string, plugin?: Plugin): Variables;
}
