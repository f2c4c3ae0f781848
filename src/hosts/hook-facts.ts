/** What a host does with hooks and settings. Descriptions are one sentence, for hover and completion. */
import type { Variables } from '../platform/environment';
import type { ProjectContext } from './host';

export interface HookFacts {
  /** The host's version that these facts were observed on. */
  readonly version: string;
  readonly events: ReadonlyMap<string, EventFacts>;
  /** What other hosts call these events. */
  readonly eventsByOtherName: ReadonlyMap<string, string>;
  /** The built-in tools, each with its description. */
  readonly tools: ReadonlyMap<string, string>;
  /** The tool that the model uses for each kind of work. Where one serves several, the first is its own. */
  readonly toolFor: Readonly<Partial<Record<ToolKind, string>>>;
  /** Names that people take for one of these tools, besides other hosts' names for them. */
  readonly mistakenTools?: ReadonlyMap<string, string>;
  /** Whether a name may be that of an MCP server's tool. */
  isMcpTool(name: string): boolean;
  /**
   * What a malformed entry costs: the `hook` itself, the whole `file`,
   * or the file where it may have been meant for a `strict` event.
   */
  readonly malformedCosts: 'hook' | 'file' | 'strict';
  /** Whether one entry may stand in place of an event's list. */
  readonly takesLoneEntry?: true;
  /** Whether the host leaves out the keys that it does not know when it rewrites a file. */
  readonly stripsUnknownKeys?: true;
  /** Keys of a handler that people rely on and the host ignores, each with what follows, after a comma. */
  readonly ignoredKeys?: ReadonlyMap<string, string>;
  /** Handlers that agree in these keys run once. Unset where each of them runs. */
  readonly identityKeys?: readonly string[];
  readonly shell: '/bin/sh' | 'bash';
  /** Whether the host sets the run bit of a script whose path, with no variable in it, starts the command. */
  readonly makesExecutable?: true;
  /** For a host that runs hooks in Git Bash on Windows: the one that it finds. Else they run in PowerShell. */
  readonly gitBashOf?: (context: ProjectContext) => string | undefined;
  /** The handler's key for a command that only Windows runs. */
  readonly powerShellKey?: string;
  /** Set where a relative path can miss: where hooks run, and when that is not the project's folder. */
  readonly drift?: { readonly folder: string; readonly when: string };
  /** The handlers, by their `type`. */
  readonly handlers: ReadonlyMap<string, ObjectShape>;
  /** The settings for whose wrong value the host drops the whole file. */
  readonly settings: ObjectShape;
  readonly timeoutUnit: { readonly name: string; readonly milliseconds: number };
  /** The exit code by which a hook blocks. */
  readonly blockingExit: number;
  /** Whether every exit code but 0 and 1 blocks as well, if the hook has printed text. */
  readonly failuresBlock?: true;
  /** How to block by a JSON answer. */
  readonly blockAdvice: string;
  /** How to be heard where plain text is not. */
  readonly answerAdvice: string;
  readonly variables: VariableFacts;
  readonly payloads?: PayloadFacts;
  /** The fields of the input, by their dotted paths, in which the model is told to put an absolute path. */
  readonly absoluteFields?: readonly string[];
  /** Set where the transcript has a JSON record on each line: the key under which one holds its `role` and `content`. */
  readonly transcriptMessageKey?: string;
  readMatcher(matcher: string, event: string): Matcher;
  /** Whether a hook with this matcher runs for this name. One that takes too long to say counts as no. */
  matches(matcher: string, name: string, event: string): boolean;
}

/** The fields that hooks get, as `npm run facts` saw them. An event or tool that is not listed is unknown. */
export interface PayloadFacts {
  readonly events: Readonly<Partial<Record<string, readonly string[]>>>;
  /** A response is `text` where it has no fields. */
  readonly tools: Readonly<
    Partial<Record<string, { input: readonly string[]; response?: readonly string[] | string }>>
  >;
}

export type ToolKind =
  | 'shell'
  | 'read'
  | 'edit'
  | 'write'
  | 'grep'
  | 'glob'
  | 'fetch'
  | 'search'
  | 'skill'
  | 'agent'
  | 'plan'
  | 'ask';

export interface EventFacts {
  readonly description: string;
  /** Unset where the host ignores matchers. */
  readonly matcher?: MatcherFacts;
  /** What a hook does that blocks each time, after "it". Unset where a hook cannot block. */
  readonly blocks?: string;
  /** Set where `all` exit codes but 0 block, or `none`, in place of the host's `blockingExit`. */
  readonly blockingExits?: 'all' | 'none';
  /** Whether one malformed entry here costs all of the file's hooks. */
  readonly strict?: boolean;
  /** Whether it is about one tool call, which a handler's `if` can test. */
  readonly aboutCall?: boolean;
  /** The input's fields for the call, where they are not `tool_name` and `tool_input`. */
  readonly callFields?: { readonly tool: string; readonly input: string };
  /** What the input calls the host's tools, where it has other names for them. */
  readonly toolNames?: ReadonlyMap<string, string>;
  /** Whether anyone reads the plain text that a hook prints. */
  readonly readsOutput?: boolean;
  /** The host's own work that a hook here takes over, and what the hook must print for it. */
  readonly takesOver?: { readonly work: string; readonly answer: string };
  /** Where blocking makes the agent go on: the input field that says it has already done so. */
  readonly repeatFlag?: string;
  /** The time that a hook without a `timeout` gets, where that is short. */
  readonly graceSeconds?: number;
  /** The most time that a hook gets, whatever its `timeout`. */
  readonly maxSeconds?: number;
  /** Whether the host waits even for a hook that asks to run in the background. */
  readonly alwaysWaits?: true;
  readonly unsupportedHandlers?: readonly string[];
  /** Whether a hook that the host waits for may have `"onFailure": "block"`. Unset where any hook may. */
  readonly takesFailureBlock?: boolean;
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
  /** The whole matcher is one value, whatever characters it holds. */
  | { readonly kind: 'word' }
  | { readonly kind: 'pattern'; isSlow(): boolean }
  | { readonly kind: 'invalid'; readonly reason: string };

export interface VariableFacts {
  /** Whether the host fills in a variable that is written like this, before PowerShell sees it. */
  readonly fillsForPowerShell?: (written: string, variables: Variables) => boolean;
  /** The variables that the host sets, each with its description. */
  readonly set: ReadonlyMap<string, string>;
  /** The one that holds the project's folder. */
  readonly project?: string;
  /** What names the project's folder in a command, between double quotes. */
  readonly projectWord: string;
  /** One that PowerShell reads too, where `projectWord` is not. */
  readonly portableProjectWord?: string;
  /** Other hosts' names for `project`, which this one does not set. */
  readonly mistakenForProject?: readonly string[];
  /** Those whose bare `$NAME` the host replaces by a quoted value, before any shell reads the command. */
  readonly pasted?: readonly string[];
  /** Whether the host fills in every `${NAME:-default}` of its settings, from its own environment. */
  readonly fillsDefaults?: true;
  /** The table of the settings whose entries hooks get as variables. */
  readonly settingsTable?: string;
  /** The one that holds the folder of the plugin or skill that defines the hook. */
  readonly root?: string;
  /** Those that only a plugin's hooks get. Elsewhere the host refuses a command that holds `${NAME}`. */
  readonly pluginOnly: readonly string[];
  /** Whether it still runs a hook that uses one of those outside a plugin. */
  readonly runsWithoutPlugin?: true;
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
  /** Set where a string that fails the demand costs only its own hook, on a host that drops files for less. */
  readonly isMinor?: true;
  /** Set for a key that the host heeds only in a skill's hooks. */
  readonly onlyInSkills?: true;
  /** Set for the name of a tool. */
  readonly isTool?: true;
  /** Set where the host tells 5 from 5.0. */
  readonly isInteger?: true;
  readonly nullable?: boolean;
  /** Whether a key that is not among `keys` is a fault. */
  readonly isClosed?: true;
  /** The shape of every item or, where it cannot be a list, of every member. */
  readonly each?: Shape;
  readonly keys?: ReadonlyMap<string, Shape>;
  readonly required?: readonly string[];
}

export interface ObjectShape extends Shape {
  readonly keys: ReadonlyMap<string, Shape>;
}
