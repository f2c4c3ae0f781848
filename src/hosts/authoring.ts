export type ScriptLanguage = 'node' | 'sh' | 'python';

export interface Described {
  readonly name: string;
  readonly description: string;
}

/** What a new hook, skill or agent looks like. */
export interface Authoring {
  /** Where hook scripts are kept, beside the settings file that runs them. */
  readonly scriptsFolder: string;
  /** How a skill's text names the skill's own folder. */
  readonly skillFolderVariable: string;
  skill(skill: Described): string;
  /** Without `tools`, the agent gets all. */
  agent(agent: Described & { readonly tools?: readonly string[] }): string;
  /** A script that reads the event and changes nothing that the host would do. */
  script(event: string, language: ScriptLanguage): string;
}
