import type { Trigger } from './wiring';

/** What goes into Tackle's plugin. */
export interface PluginContents {
  readonly about: {
    readonly name: string;
    readonly description: string;
    readonly author: { readonly name: string };
    readonly license: string;
  };
  readonly version: string | undefined;
  /** One for each event that has a script. */
  readonly triggers: readonly Trigger[];
  /** The skills, the agent and the launcher. */
  readonly templates: readonly PluginTemplate[];
  readonly launcher: string;
  /** The read-only agent, and the hook that guards it. */
  readonly reader: { readonly name: string; readonly guard: string };
}

export interface PluginTemplate {
  readonly id: string;
  readonly kind: string;
  /** Relative to the folder of skill templates. */
  readonly path: string;
  readonly text: string;
}

/** How Tackle is written as a plugin of this host. Files are texts by their paths. */
export interface Publishing {
  readonly manifest: string;
  /** What the host calls a plugin's agent. */
  agentName(plugin: string, agent: string): string;
  /** A sentence on how to install the plugin from a folder. */
  installSteps(plugin: string): string;
  /** A plugin that is its own marketplace. */
  pluginFiles(contents: PluginContents): Map<string, string>;
  /** What makes Tackle's repository a marketplace, whose plugin is the folder of templates. */
  repositoryFiles(contents: PluginContents): Map<string, string>;
}
