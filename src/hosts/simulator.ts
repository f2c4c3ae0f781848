import type { Variables } from '../platform/environment';
import type { Fields } from '../platform/unknown';
import type { Plugin, ProjectContext } from './host';

/** When a host runs a hook, what it gives it, and what it makes of the answer. */
export interface Simulator {
  readonly eventSequence: EventSequence;
  /** Whether a call meets a handler's `if`. Nothing, where too little is known of the call. */
  meets?(condition: string, call: CallSpec, context: ProjectContext): boolean | undefined;
  /** What the host might send a hook. */
  payload(sample: SampleRequest, context: ProjectContext): Fields;
  /** The tool call that a payload is about. */
  callIn(payload: Fields): CallSpec | undefined;
  invocation(request: RunRequest, context: ProjectContext): Invocation;
  /** `tool` and `argument` are those of the call, where they are known. */
  judge(event: string, handler: Fields, reply: Reply, tool?: string, argument?: string): Judgement;
  /** The permission rule that decides a call once the hooks before it have answered. Unset where the host has none. */
  ruleFor?(request: PermissionRequest, context: ProjectContext): PermissionRule | undefined;
  /** Set where hooks run in turn: each gets the call as the last left it, and a block or a question ends the chain. */
  readonly chainsHooks?: true;
  /** Of the answers to one event, those whose text reaches the model. By default, all. */
  heard?(answers: readonly Judgement[], event: string): readonly Judgement[];
}

export interface CallSpec {
  readonly tool: string;
  /** What a permission rule tests: the command, the path, or the name of the skill or agent. */
  readonly argument?: string;
  /** The text that it writes to the file. */
  readonly content?: string;
}

/** One occurrence of an event. */
export interface EventOccurrence {
  readonly event: string;
  /** What matchers are compared with. Unset where it may be anything. */
  readonly subject?: string;
  readonly call?: CallSpec;
  /** Where it stands in a call that succeeds: `before` it, when the user would be asked, or `after` it. */
  readonly phase?: 'before' | 'asking' | 'after';
  /** What it depends on, as a clause such as "if the call fails". */
  readonly only?: string;
  /** Whether it comes before the hooks of the skill or agent that it starts are in place. */
  readonly isOpening?: boolean;
}

/** The occurrences of each thing that can happen, in order. */
export interface EventSequence {
  readonly skillTool: string;
  readonly agentTool: string;
  /** Set where a command that has run counts as a success, whatever its exit code. */
  readonly ignoresExitCode?: boolean;
  /** Each name under which hooks can stand for this event, on a host that has several. */
  spellingsOf?(event: string): readonly string[];
  /** Without a call, those of any call. */
  ofCall(call?: CallSpec): EventOccurrence[];
  /** How the user starts a skill: the character before its name, and what follows. Unset where they cannot. */
  readonly typed?: { readonly prefix: string; occurrences(name: string): EventOccurrence[] };
  /** Without a name, those of any agent. */
  ofSubagent(name: string | undefined, work: readonly EventOccurrence[]): EventOccurrence[];
  readonly turnEnd: readonly EventOccurrence[];
  /** The events that never reach the hooks in a skill's or an agent's frontmatter. */
  readonly unheardBy?: Readonly<Record<'skill' | 'agent', readonly string[]>>;
}

/** What a sample payload has to fit. */
export interface SampleRequest {
  readonly event: string;
  readonly matcher: string;
  readonly condition?: string;
  /** The tool to call, in place of one that the matcher suggests. */
  readonly tool?: string;
  /** Those of the call, in place of made-up ones. A path is absolute. */
  readonly argument?: CallSpec['argument'];
  readonly content?: CallSpec['content'];
  /** The agent in whose frontmatter the hook stands. */
  readonly agent?: string;
  readonly skills: readonly string[];
  readonly agents: readonly string[];
  /** Some of the project's files, relative to it. */
  readonly files: readonly string[];
}

export interface PermissionRequest extends Pick<RunRequest, 'settings'> {
  readonly call: CallSpec;
  /** What the hooks have come to. */
  readonly outcome: HookOutcome;
}

export interface PermissionRule {
  readonly outcome: Extract<HookOutcome, 'allow' | 'ask' | 'block'>;
  /** As it is written, such as `Bash(git push *)`. */
  readonly text: string;
  /** Set where it refuses the call before any hook runs. */
  readonly comesFirst?: true;
}

export interface RunRequest {
  readonly event: string;
  readonly handler: Fields;
  readonly input: Fields;
  /** The settings files that the host loads, from the strongest to the weakest. */
  readonly settings: readonly Fields[];
  /** The folder of the plugin or skill that defines the hook. */
  readonly root?: string;
  readonly plugin?: Plugin;
  /** The file that defines it. */
  readonly file?: string;
  /** An empty folder that is removed after the run. */
  readonly scratch: string;
}

export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly folder: string;
  readonly variables: Variables;
  readonly stdin: string;
  readonly timeoutMs: number;
}

export interface Reply {
  /** Null for a hook that did not exit by itself. */
  readonly exitCode: number | null;
  /** Why there is no exit code, as a clause such as "it was ended by SIGTERM". */
  readonly terminationReason?: string;
  readonly stdout: string;
  readonly stderr: string;
}

/**
 * `proceed`: the hook has no objection. `allow`: it also spares the user the question.
 * `block` on a stop event makes the agent go on, while `stop` ends its turn.
 * `ignore`: the hook has failed, or has said something that has no effect.
 */
export type HookOutcome = (typeof OUTCOMES)[number];

/** Where hooks differ, the first of these holds. */
export const OUTCOMES = [
  'stop',
  'block',
  'defer',
  'ask',
  'allow',
  'context',
  'message',
  'ignore',
  'proceed',
] as const;

export interface Judgement {
  readonly outcome: HookOutcome;
  /** One sentence: what the host will do, and why. */
  readonly verdict: string;
  readonly toModel?: string;
  readonly toUser?: string;
  /** The tool's input, where the hook rewrites it. */
  readonly updatedInput?: Fields;
  /** What the hook's author may not expect, and what to do about it. */
  readonly warnings: readonly string[];
}
