// "Why is my skill not used?" in words, for the terminal and the editor.
import { CAUSES, type Offer } from '../../analysis/skills/offer';
import { isOffered, tokensOf, withheldOffers, type SkillFacts } from '../../analysis/skills/skill-facts';
import { hostTitle } from '../../hosts/registry';
import { projectRelative } from '../../platform/paths';
import { oneLine } from '../../platform/text';
import type { Row } from '../rows/model';

export type SkillRow = Row & { readonly skill: SkillFacts };

/** Why no session here is told of a skill that the project only holds. */
export function whyNotHere({ bundle }: Row): string | undefined {
  if (bundle?.kind === 'project')
    return `In a subfolder: a session lists it from the start only if it starts in ${bundle.folder}.`;
  return bundle && 'Not installed: the project holds its source, in a folder that no host reads.';
}

export function isSkillRow(row: Row): row is SkillRow {
  return row.skill !== undefined;
}

export function usesOf({ record }: Row): number {
  return record?.evidence?.count ?? 0;
}

export function formatTokens(tokens: number): string {
  return `~${tokens.toLocaleString('en')}`;
}

/** Unset where a host offers it. */
export function whyNotOffered(facts: SkillFacts): string | undefined {
  return isOffered(facts) ? undefined : [...new Set(withheldOffers(facts).map(({ why }) => why))].join(' ');
}

/** One host's verdict in a few words. */
export function formatOffer({ cause, refusal }: Offer): string {
  return cause ? CAUSES[cause] : refusal ? 'offered, but refused' : 'offered';
}

/** A sentence for each host, and the note. */
export function offerSentences({ offers, note }: SkillFacts): string[] {
  const sentences = offers.map(({ host, why, tokens, refusal }) => {
    const cost = `${formatTokens(tokens)} tokens in every request`;
    return why
      ? `${hostTitle(host)} does not offer it${tokens > 0 ? ` in full (${cost})` : ''}. ${why}`
      : `${hostTitle(host)} offers it to the model, for ${cost}${refusal ? `, but refuses to start it. ${refusal}` : '.'}`;
  });
  return [...sentences, ...(note ? [note] : [])];
}

/** All that is known of one skill. */
export function skillAsText(row: SkillRow, project: string): string {
  const { name, location, skill, record } = row;
  const away = whyNotHere(row);
  const isMystery = isOffered(skill) && row.state !== 'disabled' && !skill.note && !away && usesOf(row) === 0;
  const lines = [
    ...(away ? [`${away} Where it is in use:`] : []),
    ...offerSentences(skill),
    ...(record ? [record.sentences] : []),
    ...(isMystery ? [adviceOn(skill)] : []),
  ];
  const place = `${projectRelative(project, location.file)}:${location.line}`;
  return [oneLine(`${name} (${place})`), ...lines.map((line) => `  ${oneLine(line)}`)].join('\n');
}

/** For a skill that is offered, and still not used. */
function adviceOn({ offers }: SkillFacts): string {
  const remedy = offers.every(({ cause, omitsDescriptions }) => cause ?? omitsDescriptions)
    ? 'give it a name that says when to use it: the model sees no description'
    : 'say in its description when to use it';
  return `If the model passes it over where it is offered, name it in a prompt, or ${remedy}.`;
}

export function byCost(a: SkillRow, b: SkillRow): number {
  return tokensOf(b.skill) - tokensOf(a.skill);
}
