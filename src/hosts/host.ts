import { devNull } from 'node:os';
import type { TreePath } from '../formats/tree';
import type { Disk } from '../platform/disk';
import type { Environment, Variables } from '../platform/environment';
import type { TextFile } from '../platform/text-file';
import type { Fields } from '../platform/unknown';
import type { Authoring } from './authoring';
import type { DefinitionFacts } from './definition-facts';
import type { Headless } from './headless';
import type { HookFacts } from './hook-facts';
import type { HookFormat } from './hook-format';
import type { Inspection } from './inspection';
import type { Porting } from './porting';
import type { HostProfile } from './profile';
import type { Publishing } from './publishing';
import type { SessionStore } from './session-store';
import type { SettingsFormat } from './settings-format';
import type { Simulator } from './simulator';
import type { OffSwitch, Setting } from './switches';
import type { Tracing } from './tracing';
import type { Wiring } from './wiring';

/** The home folder of a check that leaves the user out. Nothing can lie in it. */
export const NO_HOME = devNull;

export type Scope = 'project' | 'local' | 'user' | 'plugin' | 'managed';

export interface Plugin {
  readonly name: string;
  readonly root: string;
  readonly version?: string;
}

/** A file with hooks, or a folder of skills or agents (or one of them), that a host reads. It need not exist. */
export type ConfigSource = SourceCommon &
  (
    | { readonly kind: 'settings' | 'hooks'; readonly format: SettingsFormat; readonly layout?: never }
    | { readonly kind: 'skills' | 'commands' | 'agents'; readonly layout: Layout; readonly format?: never }
  );

interface SourceCommon {
  readonly path: string;
  readonly scope: Scope;
  readonly plugin?: Plugin;
  /** Set where no host reads it as it lies: people copy its files into their own projects. */
  readonly inCollection?: true;
  /** Set where it is another host's place, which this one reads too. It passes over what is only for that host. */
  readonly isBorrowed?: true;
  /** What the settings say about the one agent at `path`, in place of its own keys. */
  readonly declared?: { readonly name: string; readonly description?: string };
  /** The folder that its hooks were written to start in, where that is not the project. */
  readonly startsIn?: string;
  /** The path to the object that holds the `hooks` table, where that is not the top of the file. */
  readonly within?: TreePath;
  /** Set where `within` leads to the table itself. */
  readonly isTable?: true;
  /** The events for which another file's hooks run in place of these. */
  readonly replacedEvents?: readonly string[];
}

export interface Layout {
  /** How many folders may lie between the place and a file. */
  readonly depth: number;
  /** Whether a skill's file may also lie in the folder itself. */
  readonly includesRoot?: true;
  readonly ending?: '.toml';
  /** What may stand before `.md` in a file's name, and is no part of what it is called. */
  readonly suffix?: string;
  /** The host passes over the names that match. */
  readonly skips?: RegExp;
  readonly skipsLinks?: true;
}

export interface ProjectContext {
  readonly project: string;
  /** The project that this one lies in, and whose configuration it shares. */
  readonly outerProject?: string;
  readonly environment: Environment;
  readonly disk: Disk;
}

/** How one host is set up for one project. */
export interface HostSetup {
  readonly places: readonly ConfigSource[];
  readonly trusted: boolean;
  /** Set for a plugin that declares itself for this host, so that its verdict counts on any machine. */
  readonly isDeclared?: true;
  /** What holds until the folder is trusted, after "Until then,". */
  readonly untilTrusted?: string;
  /** The shell that runs commands here, where that depends on the machine. */
  readonly shell?: string;
  /** Folders from which it takes skills too, but which Tackle does not judge for it here. */
  readonly unjudgedFolders?: readonly string[];
  /** The policies that may hold here and that Tackle cannot read, each by its place. */
  unreadPolicies?(): string[];
  /** Each setting that would switch this off, whether or not it is set. */
  switchesFor?(item: ItemRef): OffSwitch[];
  /** The settings that hold this back here, each as it would be written for this alone. */
  restraintsOn?(entry: ItemRef): Setting[];
  /** Whether the host leaves this out because the folder is not trusted. */
  awaitsTrust?(entry: ItemRef): boolean;
  /** What the user must do before the host takes this, if anything. */
  awaitsApproval?(entry: ItemRef): string | undefined;
}

/** A hook, skill or agent, as a host's settings know it. A hook's entry without `hook` stands for all hooks. */
export interface ItemRef {
  readonly kind: 'hook' | 'skill' | 'agent';
  readonly name: string;
  readonly scope: Scope;
  /** The file that defines it, for a host that knows things by their path or content. */
  readonly source?: TextFile;
  readonly place?: ConfigSource;
  readonly hook?: {
    readonly event: string;
    /** Of its entry under the event, and of the handler in that entry. */
    readonly position: readonly [number, number];
    readonly matcher?: string;
    readonly handler: Fields;
  };
}

/** How a host's files lie in a repository that shares them. */
export interface Packaging {
  /** The name of the file or folder whose presence marks a plugin or a marketplace. */
  readonly mark: string;
  /** The list of plugins that this folder offers, if it has one. */
  marketplaceIn?(disk: Disk, folder: string): ConfigSource[];
  /** What the plugin in `root` brings, if one is declared there. */
  declaredPlugin(disk: Disk, root: string): ConfigSource[];
  /** Set for the host that judges the files which nothing declares. */
  readonly collections?: Collections;
}

export interface Collections {
  readonly skillsLayout: Layout;
  /** Whether this folder has a plugin's manifest. */
  hasManifest(disk: Disk, root: string): boolean;
  /** What `root` holds if nothing declares it, judged by the names in it. */
  undeclared(disk: Disk, root: string): ConfigSource[];
  /** Whether a folder of this name, with these names in it, is plainly for another host. */
  isForeign(name: string, names: readonly string[]): boolean;
}

export interface HostProgram {
  /** The npm package that brings it. */
  readonly package: string;
  /** The arguments that open a session in a terminal, with a first prompt. */
  argumentsFor(prompt: string): string[];
}

/** All that Tackle knows of a host. Where a capability is unset, Tackle says so or hides the action. */
export interface Host extends HostProfile {
  readonly title: string;
  readonly program: HostProgram;
  /** Globs of the files, besides skills, that the language server looks at. */
  readonly documents: readonly string[];
  readonly hookFacts: HookFacts;
  readonly hookFormat: HookFormat;
  readonly definitionFacts: DefinitionFacts;
  /** Unset where Tackle can neither predict nor run this host's hooks. */
  readonly simulator?: Simulator;
  readonly wiring: Wiring;
  /** Unset where `tackle inspect` does not know its files. */
  readonly inspection?: Inspection;
  /** Unset where Tackle copies no skill or agent from or to this host, and writes no new agent. */
  readonly porting?: Porting;
  /** What a new hook, skill or agent needs on this host, beyond what its facts say. */
  readonly authoring?: Authoring;
  /** Unset where Tackle does not know this host's plugins. */
  readonly packaging?: Packaging;
  /** Unset where Tackle does not ship as a plugin of this host. */
  readonly publishing?: Publishing;
  /** Unset where `tackle bench` cannot drive it. */
  readonly headless?: Headless;
  /** Unset where Tackle does not look for this host's transcripts. It goes with a `transcript`. */
  readonly sessionStore?: SessionStore;
  /** Unset where Trace Hooks cannot time this host's hooks. */
  readonly tracing?: Tracing;
  /** Whether a project has something for this host. Unset where the presence of `folder` says so. */
  isUsedIn?(project: string, disk: Disk): boolean;
  survey(context: ProjectContext): HostSetup;
  /** The variables that the host sets for a hook's command. */
  hookVariables(project: string, plugin?: Plugin, file?: string): Variables;
}
