import type { Fields } from '../platform/unknown';

/** An agent in the terms that all hosts share. */
export interface PortableAgent {
  readonly name: string;
  readonly description: string;
  readonly instructions: string;
  /** The only tools that it gets, by one host's names. Unset where it gets all. */
  readonly tools?: readonly string[];
  readonly maxTurns?: number;
  /** Whether none of its tools can change a file. */
  readonly onlyReads?: boolean;
}

export type PortingLimits = Pick<PortableAgent, 'tools' | 'maxTurns'>;

/** How a skill or agent is taken from this host, and brought to it. */
export interface Porting {
  limitsOf(agent: Fields): PortingLimits;
  /** The keys that `limitsOf` reads. */
  limitKeys(agent: Fields): readonly string[];
  /** Further keys of an agent that may hold it back, besides those that the facts mark. */
  readonly restraints?: readonly string[];
  /** The limits that `agentText` can hold an agent to. */
  readonly enforces: readonly (keyof PortingLimits)[];
  agentText(agent: PortableAgent): string;
  /** What the host fills in or runs in a skill's text. */
  readonly textFeatures?: readonly TextFeature[];
}

export interface TextFeature {
  readonly name: string;
  readonly pattern: RegExp;
  readonly runs?: true;
}
