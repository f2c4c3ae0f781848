/** What a host does with hooks and settings. Descriptions are one sentence, for hover and completion. */
export interface HookFacts {
  /** The host's version that these facts were observed on. */
  readonly version: string;
  readonly events: ReadonlyMap<string, EventFacts>;
  /** What other hosts call these events. */
  readonly eventsByOtherName: ReadonlyMap<string, string>;
  /** The built-in tools, each with its description. */
  readonly tools: ReadonlyMap<string, string>;
  /** A `{ matcher, hooks }` entry. */
  readonly group: ObjectShape;
  /** The handlers, by their `type`. */
  readonly handlers: ReadonlyMap<string, ObjectShape>;
  /** The settings for whose wrong value the host drops the whole file. */
  readonly settings: ObjectShape;
  /** The same for a plugin's manifest, with which the whole plugin goes. */
  readonly manifest: ObjectShape;
  readonly timeoutUnit: { readonly name: string; readonly milliseconds: number };
  /** The exit code by which a hook blocks. */
  readonly blockingExit: number;
  /** Found in the code of a hook that blocks by its JSON answer. */
  readonly blockingAnswer: RegExp;
  /** Found in the code of a hook that adds to the model's context by its JSON answer. */
  readonly contextAnswer: RegExp;
  /** How to be heard where plain text is not. */
  readonly answerAdvice: string;
  /** Whether a plugin's hooks file may start with a byte order mark. */
  readonly pluginAllowsBom: boolean;
  readonly variables: VariableFacts;
  readMatcher(matcher: string): Matcher;
  /** Whether a hook with this matcher runs for this name. One that takes too long to say counts as no. */
  matches(matcher: string, name: string): boolean;
}

export interface EventFacts {
  readonly description: string;
  /** Unset where the host ignores matchers. */
  readonly matcher?: MatcherFacts;
  /** What a hook does that blocks each time, after "it". Unset where a hook cannot block. */
  readonly blocks?: string;
  /** Whether one malformed entry here costs all of the file's hooks. */
  readonly strict?: boolean;
  /** Whether it is about one tool call, which a handler's `if` can test. */
  readonly aboutCall?: boolean;
  /** Whether anyone reads the plain text that a hook prints. */
  readonly readsOutput?: boolean;
  /** The host's own work that a hook here takes over, and what the hook must print for it. */
  readonly takesOver?: { readonly work: string; readonly answer: string };
  /** Where blocking makes the agent go on: the input field that says it has already done so. */
  readonly repeatFlag?: string;
  /** The time that a hook without a `timeout` gets, where that is short. */
  readonly graceSeconds?: number;
  readonly unsupportedHandlers?: readonly string[];
  /** The event that it turns into in an agent's frontmatter. */
  readonly inAgent?: string;
}

export interface MatcherFacts {
  /** What the matcher is compared with, after "the". */
  readonly subject: string;
  /** The known values. Empty where they are the user's own. */
  readonly values: readonly string[];
}

export type Matcher =
  | { readonly kind: 'all' }
  | { readonly kind: 'names'; readonly names: readonly string[] }
  | { readonly kind: 'pattern'; isSlow(): boolean }
  | { readonly kind: 'invalid'; readonly reason: string };

export interface VariableFacts {
  /** The variables that the host sets, each with its description. */
  readonly set: ReadonlyMap<string, string>;
  /** The one that holds the project's folder. */
  readonly project: string;
  /** The one that holds the folder of the plugin or skill that defines the hook. */
  readonly root: string;
  /** Those that only a plugin's hooks get. Elsewhere the host refuses a command that holds `${NAME}`. */
  readonly pluginOnly: readonly string[];
  /** Names that people take for `root`. */
  readonly mistakenForRoot: readonly string[];
  /** Names that people expect to be set, each with the field of the hook's input that holds the value. */
  readonly onlyInInput: ReadonlyMap<string, string>;
}

export type JsonType = 'string' | 'number' | 'boolean' | 'array' | 'object';

/** What the host accepts as a value. */
export interface Shape {
  readonly types: readonly JsonType[];
  readonly description?: string;
  readonly values?: readonly string[];
  /** A further demand on a string or number, with the words for a value that meets it. */
  readonly demand?: { readonly words: string; isMet(value: unknown): boolean };
  /** The shape of every item or member. */
  readonly each?: Shape;
  readonly keys?: ReadonlyMap<string, Shape>;
  readonly required?: readonly string[];
}

export interface ObjectShape extends Shape {
  readonly keys: ReadonlyMap<string, Shape>;
}
