// BM25, a term at a time over all documents.
import type { Columns } from './postings';
import type { Concept } from './query';

const SATURATION = 1.8;
const LENGTH_EFFECT = 0.7;
/** Below 1, since an everyday word can be rare in code and still say little. */
const RARITY_EFFECT = 0.7;

/** For each word of a question, what each term that stands for it is worth. */
export type Weights = readonly (readonly { readonly term: string; readonly worth: number }[])[];

/** No stand-in counts as rarer than the word itself. */
export function byRarity(
  concepts: readonly Concept[],
  columns: Columns,
  total: number,
  effect = RARITY_EFFECT,
): Weights {
  const rarityOf = (term: string): number => {
    const having = columns(term).size;
    return Math.log(1 + (total - having + 0.5) / (having + 0.5)) ** effect;
  };
  return concepts.map(({ weight, terms }) => {
    const variants = Array.from(terms, ([term, share]) => ({ term, share, rarity: rarityOf(term) }));
    const own = Math.min(...variants.filter(({ share }) => share === 1).map(({ rarity }) => rarity));
    return variants.map(({ term, share, rarity }) => ({
      term,
      worth: weight * share * Math.min(own, rarity),
    }));
  });
}

/**
 * Each document's score. A word counts once, by the best of its terms.
 * `sizes` are the documents' lengths over the average. The higher `saturation` is, the more a repeat counts.
 */
export function bm25(
  weights: Weights,
  columns: Columns,
  sizes: Float32Array,
  saturation = SATURATION,
): Float32Array {
  const [scores, best] = [new Float32Array(sizes.length), new Float32Array(sizes.length)];
  for (const variants of weights) {
    best.fill(0);
    for (const { term, worth } of variants)
      columns(term).forEach((count, at) => {
        const damping = saturation * (1 - LENGTH_EFFECT + LENGTH_EFFECT * (sizes[at] ?? 1));
        const gain = Math.max(0, (worth * count * (saturation + 1)) / (count + damping) - (best[at] ?? 0));
        best[at] = (best[at] ?? 0) + gain;
        scores[at] = (scores[at] ?? 0) + gain;
      });
  }
  return scores;
}
