import type { FencedSyntax } from '../formats/fenced';
import type { Launch } from '../formats/shell/model';
import type { Span } from '../platform/text';
import type { Shape } from './hook-facts';
import type { Scope } from './host';
import type { ListSkills } from './skill-listing';

export interface KeyFacts {
  /** One sentence, for hover and completion. */
  readonly description: string;
  /** What the value is. `prose` is text that a person or the model reads, and a `count` is a positive integer. */
  readonly valueType:
    'prose' | 'switch' | 'choice' | 'count' | 'model' | 'tools' | 'agent' | 'skills' | 'other';
  /** All that the host accepts for a `choice`. For any other key, suggestions. */
  readonly values?: readonly string[];
  /** Set where a `choice` also takes an integer. */
  readonly orInteger?: true;
  /** Set where the key holds the model back, so that a file does more than its author allowed without it. */
  readonly restricts?: true;
  /** Set where the key lets something run or happen that would not without it. */
  readonly grants?: true;
  readonly ignoredInPlugins?: true;
}

export interface KindFacts {
  readonly keys: ReadonlyMap<string, KeyFacts>;
  /** The names of those that come with the host. */
  readonly builtIn: readonly string[];
  /** How the host reads the keys. `lenient` frontmatter ends at any `---`, and is repaired where it can be. */
  readonly syntax: FencedSyntax | 'lenient' | 'toml';
  /** What these keys must be for the host to load the file at all. Unset where it passes over a bad one. */
  readonly schema?: (fields: unknown) => Shape;
  /** Whether the `name` key, where there is one, says what it is called. */
  readonly isNamedByKey?: true;
  /** Whether all namesakes load. */
  readonly keepsNamesakes?: true;
  /** The key that holds the instructions, where they are not the text below the frontmatter. */
  readonly textKey?: string;
}

/** What the host does to a skill's text before the model reads it. */
export interface BodyFacts {
  /** Finds each place that it fills with an argument. The group is the argument's index, from 0. */
  readonly argument: RegExp;
  /** The commands that it runs and replaces by their output. If one fails or is refused, the whole skill does. */
  commandsIn(text: string): (Span & { readonly opening: number })[];
  /** What it puts in place of `${NAME}`. */
  variables(folders: { project: string; skill?: string; plugin?: string }): Record<string, string>;
  /** Whether such a command is sure to need a permission rule. */
  needsApproval(launch: Launch): boolean;
  /** Where those rules stand: in the skill's frontmatter, and in the settings. */
  readonly allowKey: string;
  readonly allowSetting: readonly string[];
  ruleFor(command: string): string;
  /** Whether one of the rules in a text may cover the command. */
  allows(rules: string, command: string): boolean;
}

/** The facts of a host whose skills have no switches, forks or lists of tools, and whose files have no limits. */
export const PLAIN_DEFINITIONS = {
  deniedToBuiltIn: {},
  maxAgentName: Infinity,
  formerToolNames: [],
  switchWords: { on: ['true'], off: ['false'] },
  maxBytes: { skills: Infinity, commands: Infinity, agents: Infinity },
  precedence: ['project skills', 'user skills', 'project agents', 'user agents'],
} as const satisfies Partial<DefinitionFacts>;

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
  /** Names of tools that it once had, and now ignores. */
  readonly retiredToolNames?: readonly string[];
  /** Unset where Tackle does not know the host's models. */
  readonly models?: {
    /** Short names that the host turns into a model's id. It sends any other name as it is. */
    readonly aliases: readonly string[];
    /** An id as the API, a cloud provider or a gateway writes it. */
    readonly fullId: RegExp;
  };
  /** What a `switch` may be set to, in any case. */
  readonly switchWords: { readonly on: readonly string[]; readonly off: readonly string[] };
  /** The host skips a larger file. */
  readonly maxBytes: Readonly<Record<Folder, number>>;
  /** What it calls a plugin's skill or agent that has this name. Unset where it goes by the file's, after a colon. */
  nameInPlugin?(plugin: string, name: string): string;
  /** Of namesakes, the one in the earlier place wins. */
  readonly precedence: readonly `${Scope} ${Folder}`[];
  readonly listSkills: ListSkills;
  /** Unset where the model gets a skill's text as it is written. */
  readonly body?: BodyFacts;
  /** What keeps the model from starting a skill: a key of its frontmatter, or a setting in a YAML file beside it. */
  readonly userOnly?:
    { readonly key: string } | { readonly file: string; readonly path: readonly [string, string] };
}
