import { redactedLine } from '../../platform/secrets/redact';
import { clip, locate, type Source } from '../../platform/text';

/** Each kind with its heading, in the order in which they are listed. */
export const ABILITY_TITLES = {
  'hidden-text': 'Hidden text',
  'downloads-and-runs': 'Downloads and runs code',
  'approves-calls': 'Approves calls',
  'reads-secrets': 'Reads secrets',
  network: 'Uses the network',
  'writes-outside': 'Writes outside the project',
  'runs-unasked': 'Runs unasked',
  'pre-approves': 'Pre-approves tools',
  unreadable: 'Not read by Tackle',
} as const;

export type AbilityKind = keyof typeof ABILITY_TITLES;

export interface Statement {
  readonly kind: AbilityKind;
  /** One sentence. It holds no line number and no path of the plugin's own, so it outlasts an update. */
  readonly detail: string;
}

/** One fact about what a skill, agent or plugin may do. */
export interface Ability extends Statement {
  readonly file: string;
  readonly line: number;
}

const MAX_QUOTED = 160;

export function abilityAt(source: Source, offset: number, { kind, detail }: Statement): Ability {
  return { kind, file: source.path, line: locate(source, offset).line, detail };
}

export function unreadableFile(file: string, problem: string): Ability {
  return { kind: 'unreadable', file, line: 1, detail: `This file ${problem}.` };
}

/** A long command is told from others by its end as often as by its start. */
export function quotedCommand(text: string): string {
  const whole = quoted(text, Infinity);
  const half = MAX_QUOTED / 2;
  return whole.length > MAX_QUOTED ? `${clip(whole, half)} ${whole.slice(-half)}` : whole;
}

/** Someone else's text, fit to stand in a sentence. */
export function quoted(text: string, length = MAX_QUOTED): string {
  return redactedLine(text.replace(/\p{Default_Ignorable_Code_Point}/gu, ''), length);
}
