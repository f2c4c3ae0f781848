import type { Scope } from './host';

export interface KeyFacts {
  /** One sentence, for hover and completion. */
  readonly description: string;
  /** What the value is. `prose` is text that a person or the model reads, and a `count` is a positive integer. */
  readonly holds: 'prose' | 'switch' | 'choice' | 'count' | 'model' | 'tools' | 'agent' | 'skills' | 'other';
  /** All that the host accepts for a `choice`. For any other key, suggestions. */
  readonly values?: readonly string[];
  /** Set where a `choice` also takes an integer. */
  readonly orInteger?: true;
  /** Set where the key holds the model back, so that a file does more than its author allowed without it. */
  readonly restricts?: true;
  readonly ignoredInPlugins?: true;
}

export interface KindFacts {
  readonly keys: ReadonlyMap<string, KeyFacts>;
  /** The names of those that come with the host. */
  readonly builtIn: readonly string[];
}

/** The list of skills that the model is shown. Lengths are in characters. */
export interface ListingFacts {
  /** For all skills together, with the default model. */
  readonly budget: number;
  /** How much of the budget the built-in skills take. */
  readonly builtInLength: number;
  readonly maxDescription: number;
  /** The variable that replaces the budget. */
  readonly budgetVariable: string;
  /** The setting that scales the budget, and the value that gives `budget`. */
  readonly shareSetting: { readonly key: string; readonly usual: number };
  readonly maxDescriptionSetting: string;
}

type Folder = 'skills' | 'commands' | 'agents';

export interface DefinitionFacts {
  /** The host's version that these facts were observed on. */
  readonly version: string;
  /** Command files are skills too. */
  readonly skill: KindFacts;
  readonly agent: KindFacts;
  /** The agent that runs a forked skill which names none, or none that exists. */
  readonly defaultAgent: string;
  /** The tools that built-in agents must not use. */
  readonly deniedToBuiltIn: Readonly<Partial<Record<string, readonly string[]>>>;
  readonly maxAgentName: number;
  /** Old names of tools that still work in a list of tools. */
  readonly formerToolNames: readonly string[];
  /** Short names that the host turns into a model's id. It sends any other name as it is. */
  readonly models: readonly string[];
  /** What a `switch` may be set to, in any case. */
  readonly switchWords: { readonly on: readonly string[]; readonly off: readonly string[] };
  /** The host skips a larger file. */
  readonly maxBytes: Readonly<Record<Folder, number>>;
  /** Of namesakes, the one in the earlier place wins. */
  readonly precedence: readonly `${Scope} ${Folder}`[];
  readonly listing: ListingFacts;
}
