import type { ToolKind } from './hook-facts';
import type { ProjectContext } from './host';

export type ScriptLanguage = 'node' | 'sh' | 'python';

/** What sets a host's new hooks and skills apart. The rest follows from its facts, its hook format and its `porting`. */
export interface Authoring {
  /** How a skill's text names the skill's own folder. */
  readonly skillFolderVariable?: string;
  /** The tools that do a kind of work besides the usual one, and that a guard must match too. */
  readonly moreTools?: Readonly<Partial<Record<ToolKind, readonly string[]>>>;
  /** How to answer the events for which blocking and plain text are not the way. */
  readonly answerAdvice?: ReadonlyMap<string, readonly string[]>;
  /** Code that does the host's own work, for an event on which a hook takes that over. */
  readonly takeoverCode?: Readonly<Record<ScriptLanguage, string>>;
  /** Where no variable holds the project's folder: a folder that a command can name, and its word between double quotes. */
  scriptBase?(context: ProjectContext): { readonly folder: string; readonly word: string };
}
