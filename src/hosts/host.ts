import { devNull } from 'node:os';
import type { Disk } from '../base/disk';
import type { Environment, Variables } from '../base/environment';
import type { Authoring } from './authoring';
import type { DefinitionFacts } from './definition-facts';
import type { HostId } from './envelope';
import type { Firing } from './firing';
import type { HookFacts } from './hook-facts';
import type { Wiring } from './wiring';

/** The home folder of a check that leaves the user out. Nothing can lie in it. */
export const NO_HOME = devNull;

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
  /** Set where no host reads it as it lies: people copy its files into their own projects. */
  readonly inCollection?: true;
}

export interface Surroundings {
  readonly project: string;
  /** The project that this one lies in, and whose configuration it shares. */
  readonly outerProject?: string;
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

/** How a host's files lie in a repository that shares them. */
export interface Packaging {
  /** The folder whose presence marks a plugin or a marketplace. */
  readonly folder: string;
  /** What the plugin in `root` brings, if one is declared there. */
  declaredPlugin(disk: Disk, root: string): Place[];
  /** What `root` holds if nothing declares it, judged by the names in it. */
  undeclared(disk: Disk, root: string): Place[];
  /** Whether a folder of this name, with these names in it, is plainly for another host. */
  isForeign(name: string, names: readonly string[]): boolean;
}

export interface Host {
  readonly id: HostId;
  readonly title: string;
  /** The folder whose presence marks a project of this host's. */
  readonly folder: string;
  readonly hookFacts: HookFacts;
  readonly definitionFacts: DefinitionFacts;
  readonly firing: Firing;
  readonly wiring: Wiring;
  readonly authoring: Authoring;
  readonly packaging: Packaging;
  survey(surroundings: Surroundings): Setup;
  /** The variables that the host sets for a hook's command. */
  hookVariables(project: string, plugin?: Plugin): Variables;
}
