import type { Document, Kind } from './documents';
import { lookUp } from './postings';
import type { Query } from './query';
import { byRarity, type Weights } from './scoring';
import { signalsOf } from './signals';
import { termsOf } from './terms';

/** Of a file's number of definitions: keywords mostly name a topic, whose main file is its largest. */
const SIZE_WEIGHT = 0.4;
const PASSAGE_WEIGHT = 0.6;

/** Tests, examples and prose repeat the words of the code that does the work, so they come after it. */
const PRIORS: Record<Kind, number> = {
  code: 1,
  data: 0.8,
  declaration: 0.75,
  example: 0.7,
  prose: 0.7,
  test: 0.65,
};
const ASKED_BY: Partial<Record<Kind, string>> = {
  test: 'test spec',
  example: 'example demo',
  prose: 'readme guide',
};
const PRIOR_IF_ASKED = 0.95;

export interface RankedFile {
  readonly path: string;
  readonly score: number;
  /** What each point of its best passage adds to that. */
  readonly passageWeight: number;
}

/** The best files by what is stored of them, best first, and what the question's words are worth in a text. */
export function rankFiles(
  documents: readonly Document[],
  query: Query,
  limit: number,
): { files: RankedFile[]; weights: Weights } {
  const { concepts, terms, only, identifiers, capitalised, scale, terseness } = query;
  const field = lookUp(documents, [...terms, ...only, ...identifiers, ...capitalised]);
  const matches = new Float32Array(documents.length);
  for (const [weight, scores] of signalsOf(documents, query, field))
    for (let at = 0; at < scores.length; at++) matches[at] = (matches[at] ?? 0) + weight * (scores[at] ?? 0);

  const priors = priorsFor(terms);
  const scores = matches.map((match, at) => {
    const { kind = 'code', definitions = 0 } = documents[at] ?? {};
    return match && priors[kind] * (match + SIZE_WEIGHT * terseness * Math.log1p(definitions));
  });
  // Numbers sort far faster than objects.
  const least = scores.toSorted().at(-limit) ?? 0;
  const files: RankedFile[] = [];
  documents.forEach(({ path, kind }, at) => {
    const score = scores[at];
    if (score && score >= least)
      files.push({ path, score, passageWeight: priors[kind] * PASSAGE_WEIGHT * scale });
  });
  return {
    files: files.sort((a, b) => b.score - a.score || (a.path < b.path ? -1 : 1)).slice(0, limit),
    weights: byRarity(concepts, field('text'), documents.length),
  };
}

function priorsFor(terms: readonly string[]): Record<Kind, number> {
  const asked = Object.entries(ASKED_BY).filter(([, words]) =>
    termsOf(words).some((term) => terms.includes(term)),
  );
  return { ...PRIORS, ...Object.fromEntries(asked.map(([kind]) => [kind, PRIOR_IF_ASKED])) };
}
