// A file's terms as one number each: 26 bits of a hash, and 6 of the count. These load and scan far faster than text.
const COUNT_BITS = 6;
const COUNT_MASK = (1 << COUNT_BITS) - 1;
/** Counts are kept as logarithms, with this many steps to a doubling. */
const STEPS = 5;
const SIEVE_BITS = 18;

const FIELDS = ['text', 'defined', 'name', 'folder', 'symbol', 'type'] as const;
/** Stems of a file's text, defined names, own name and folder; and the exact names of its symbols, and its types. */
export type Field = (typeof FIELDS)[number];
export type Counts = ReadonlyMap<string, number>;
/** A term's counts, by the places of the documents that have it. */
export type Columns = (term: string) => ReadonlyMap<number, number>;

export function postingsOf(fields: Readonly<Record<Field, Counts>>): Uint32Array {
  const postings = new Uint32Array(FIELDS.reduce((sum, field) => sum + fields[field].size, 0));
  let next = 0;
  for (const field of FIELDS)
    for (const [term, count] of fields[field])
      postings[next++] =
        (keyOf(field, term) << COUNT_BITS) | Math.min(COUNT_MASK, Math.round(STEPS * Math.log2(count)));
  return postings;
}

/** Finds these terms in every field of all the files, in one pass. */
export function lookUp(
  files: readonly { readonly postings: Uint32Array }[],
  terms: readonly string[],
): (field: Field) => Columns {
  const keys = FIELDS.flatMap((field) => terms.map((term) => keyOf(field, term)));
  const columns = new Map(keys.map((key) => [key, new Map<number, number>()]));
  // It rules out nearly every posting, far faster than the map.
  const sieve = new Uint8Array(1 << SIEVE_BITS);
  for (const key of keys) sieve[key >>> (32 - COUNT_BITS - SIEVE_BITS)] = 1;
  files.forEach(({ postings }, file) => {
    for (let index = 0; index < postings.length; index++) {
      const posting = postings[index] ?? 0;
      if (sieve[posting >>> (32 - SIEVE_BITS)])
        columns.get(posting >>> COUNT_BITS)?.set(file, 2 ** ((posting & COUNT_MASK) / STEPS));
    }
  });
  return (field) => (term) => columns.get(keyOf(field, term)) ?? new Map();
}

/** FNV-1a, and a last round that lets the last letter reach the high bits. */
function keyOf(field: Field, term: string): number {
  let hash = Math.imul(0x811c9dc5 ^ FIELDS.indexOf(field), 0x01000193);
  for (let index = 0; index < term.length; index++)
    hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> COUNT_BITS;
}
