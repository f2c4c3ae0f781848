import { byNames, type Builtin } from './context';
import type { Interpreter } from './interpreter';
import { memberOf, missingArgument } from './objects';
import { noteMatch } from './patterns';
import { HOLE, type Site } from './summary';
import {
  agreed,
  asText,
  concat,
  constant,
  derived,
  each,
  fromTruth,
  INPUT,
  isEmpty,
  isExact,
  isTruthy,
  itemsOf,
  listOf,
  readOf,
  UNKNOWN,
  type Atom,
  type Value,
} from './value';

export const OPERATORS = byNames<Builtin>({
  opaque: (_, { args }) => derived(...args),
  fromJson(run, { args: [text = UNKNOWN], at }) {
    run.record.useAsText(text, at);
    return text;
  },
  unseen: (run, call) => run.callUnseen(call),
  concat: (run, { args, at }) =>
    concat(
      args.map((part) => asText(withKnownFields(run, part))),
      at,
    ),
  '+': (_, { args, at }) => {
    const atoms = args.flat();
    // The words of a command stay apart, as in `["ruff", "check"] + files`.
    const partsOf = (arg: Value): Value[] =>
      arg.length === 1 && arg[0]?.kind === 'list' && !arg[0].isOpen ? arg[0].items : [itemsOf(arg)];
    if (atoms.some(({ kind }) => kind === 'list')) return listOf(args.flatMap(partsOf), true);
    const isText = atoms.some((atom) =>
      atom.kind === 'literal' ? typeof atom.value === 'string' : atom.kind === 'input' && atom.isText,
    );
    return isText ? concat(args, at) : derived(...args);
  },
  not: (_, { args: [value = UNKNOWN] }) => {
    const truth = agreed(value.map(isTruthy));
    return truth === undefined ? derived(value) : constant(!truth);
  },
  '==': (run, { args: [left = UNKNOWN, right = UNKNOWN], at }) => equals(run, left, right, at),
  in: (run, { args: [item = UNKNOWN, container = UNKNOWN], at }) => contains(run, container, item, at),
  each: (run, { args: [items = UNKNOWN], at }) =>
    each(items, (atom) =>
      atom.kind === 'builtin' && /stdin|readline/.test(atom.name) ? inputOf(run) : itemsIn(run, atom, at),
    ),
});

/** A script that goes through its arguments expects a first one. */
function itemsIn(run: Interpreter, atom: Atom, at: Site): Value {
  const isMissing = atom.kind === 'list' && atom.argumentsFrom && !atom.isOpen && atom.items.length === 0;
  return isMissing ? [...missingArgument(run, atom, 0, at), ...UNKNOWN] : itemsOf([atom]);
}

/** Standard input, for a reader that takes it bit by bit. */
export function inputOf(run: Interpreter): Value {
  const { value } = run.context.stdin;
  run.record.readsInput ||= value.includes(INPUT[0] as Atom);
  return value;
}

/** Puts in the values that a field is known to have. */
function withKnownFields(run: Interpreter, value: Value): Value {
  return each(preferKnown(run, value), (atom) => {
    const known = atom.kind === 'input' ? run.setting.known?.get(atom.path.join('.')) : undefined;
    return known?.length === 1 ? [{ kind: 'literal', value: known[0] ?? HOLE, read: readOf(atom) }] : [atom];
  });
}

export function equals(run: Interpreter, left: Value, right: Value, at: Site): Value {
  run.flow.spend((left.length * right.length) / 4);
  noteMatch(run, 'whole', left, right, at);
  const answers: (boolean | undefined)[] = [];
  for (const a of preferKnown(run, left))
    for (const b of preferKnown(run, right))
      answers.push(b.kind === 'input' ? isEqual(run, b, a) : isEqual(run, a, b));
  const truth = agreed(answers);
  return truth === undefined ? derived(left, right) : constant(truth);
}

/** A field whose values are known is there, so its fallbacks do not count. */
function preferKnown({ setting }: Interpreter, value: Value): Value {
  const known = value.filter((atom) => atom.kind === 'input' && setting.known?.has(atom.path.join('.')));
  return known.length > 0 ? known : value;
}

function isEqual(run: Interpreter, a: Atom, b: Atom): boolean | undefined {
  if (a.kind === 'object' || b.kind === 'object')
    return a === b || (isExact(a) || isExact(b) ? false : undefined);
  if (a.kind === 'input' && isExact(b) && typeof b.value === 'string') {
    if (b.at && b.value !== '') run.record.comparisons.push({ path: a.path, literal: b.value, at: b.at });
    return agreed(run.setting.known?.get(a.path.join('.'))?.map((known) => known === b.value) ?? [undefined]);
  }
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const)
    if (one.kind === 'literal' && one.read && isExact(other) && !isEmpty(other))
      run.record.compare(one.read, String(other.value));
  if (!isExact(a) || !isExact(b)) return undefined;
  if (String(a.value) === String(b.value)) return true;
  return (typeof a.value === 'boolean') === (typeof b.value === 'boolean') ? false : undefined;
}

export function contains(run: Interpreter, container: Value, item: Value, at: Site): Value {
  return each(container, (atom) => {
    if (
      atom.kind === 'input' &&
      !atom.isText &&
      atom.path.length < 2 &&
      item.every((key) => isExact(key) && /^\w+$/.test(String(key.value)))
    )
      // Below the top, it may be a search in a text.
      return derived(
        atom.path.length === 0 || atom.path[0] === 'tool_input' ? memberOf(run, [atom], item, at) : [atom],
      );
    if (atom.kind === 'input') run.release([[atom]], at);
    if (atom.kind !== 'list') return derived([atom], item);
    const answers = atom.items.map((one) => agreed(equals(run, item, one, at).map(isTruthy)));
    if (atom.isOpen) return derived(item);
    return answers.includes(true)
      ? constant(true)
      : fromTruth(answers.includes(undefined) ? undefined : false);
  });
}
