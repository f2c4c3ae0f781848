// Tests of the input against a prefix, a glob or a regular expression.
import type { Call } from './context';
import type { Interpreter } from './interpreter';
import type { Site } from './summary';
import { each, isExact, itemsOf, UNKNOWN, type Atom, type Value } from './value';

/** For each kind of test, what the text must start with. Python's `match` needs no `^`. */
const STARTS = {
  whole: /^(?=.*[./])\.?\w[\w./-]{2,}$/,
  prefix: /^\.?\w[\w./-]{2,}/,
  match: /(?<=^\^?(\((\?:)?)?)(\\\.)?\w([\w/-]|\\[./]){2,}/,
  search: /(?<=^\^(\((\?:)?)?)(\\\.)?\w([\w/-]|\\[./]){2,}/,
};
/** A group that may be left out, or a choice that may start with anything. */
const LOOSE = /\)[?*]|\|\^?\\?[/.[)]/;

const METHODS = new Map<string | undefined, keyof typeof STARTS>([
  ['startswith', 'prefix'],
  ['startsWith', 'prefix'],
  ['test', 'search'],
  ['search', 'search'],
  ['match', 'match'],
  ['fullmatch', 'match'],
]);

const patternOf = (atom: Atom): string | undefined =>
  atom.kind === 'unknown' ? atom.pattern : atom.kind === 'literal' ? String(atom.value) : undefined;

export function noteMatch(
  run: Interpreter,
  kind: keyof typeof STARTS,
  subject: Value,
  patterns: Value,
  testAt: Site,
): void {
  const field = subject.find((atom) => atom.kind === 'input');
  // What has been made from the field on some path may well match.
  if (!field || !subject.every((atom) => atom.kind === 'input' || isExact(atom))) return;
  for (const atom of each(patterns, (one) => (one.kind === 'list' ? itemsOf([one]) : [one]))) {
    const pattern = patternOf(atom) ?? '';
    const start = STARTS[kind].exec(pattern)?.[0].replaceAll('\\', '');
    const at = 'at' in atom ? atom.at : undefined;
    if (start && at && !LOOSE.test(pattern)) run.record.anchors.push({ path: field.path, start, at, testAt });
  }
}

/** The text may be the method's object or its argument. */
export function noteMethod(
  run: Interpreter,
  self: Value,
  name: string | undefined,
  { args, at }: Call,
): void {
  const [kind, other] = [METHODS.get(name), args[0]];
  if (!kind || !other) return;
  noteMatch(run, kind === 'match' ? 'search' : kind, self, other, at);
  if (kind !== 'prefix') noteMatch(run, kind, other, self, at);
}

/** A regular expression. Only one that starts with a word is worth keeping. */
export function compiled(source: Value): Value {
  return each(source, (atom) =>
    isExact(atom) && STARTS.match.test(String(atom.value))
      ? [{ kind: 'unknown', pattern: String(atom.value), at: atom.at }]
      : UNKNOWN,
  );
}
