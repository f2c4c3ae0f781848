// The methods of strings, lists, tables and promises, which differ between the languages only in name.
import { byNames, type Call } from './context';
import type { Interpreter } from './interpreter';
import { ENVIRONMENT, memberOf, missingArgument, storeIn } from './objects';
import { contains } from './operators';
import { HOLE } from './summary';
import {
  asText,
  concat,
  constant,
  derived,
  each,
  exactText,
  isEmpty,
  itemsOf,
  listOf,
  readOf,
  separated,
  union,
  UNKNOWN,
  type Atom,
  type Value,
} from './value';

type Method = (run: Interpreter, self: Atom, call: Call) => Value | undefined;

const METHODS = byNames<Method>({
  'trim trimEnd trimStart strip rstrip lstrip': (_, self, { args }) => {
    if (self.kind !== 'literal') return [self];
    return args.length === 0 ? [{ ...self, value: String(self.value).trim() }] : undefined;
  },
  'toString decode encode copy resolve absolute expanduser as_posix': (_, self, { args: [bytes] }) =>
    // A `TextDecoder` is given the bytes.
    bytes?.[0]?.kind === 'input' ? bytes : self.kind === 'builtin' ? undefined : asText([self]),
  // To turn backslashes into slashes leaves a path as absolute as it was.
  'replace replaceAll': (_, self, { args: [, by], at }) =>
    self.kind === 'input' && exactText(by) === '/' && /\(\s*['"/]\\\\/.test(at.code.text)
      ? [self]
      : undefined,
  map(run, self, { args: [change], at }) {
    if (!change?.some(({ kind }) => kind === 'function') || self.kind === 'object') return undefined;
    return listOf([run.maybe(() => run.callWith(change, at, itemsOf([self])))], true);
  },
  'filter find'(run, self) {
    if (self.kind === 'list') run.record.link(self.items.flat());
    return undefined;
  },
  get: (run, self, { args: [key = UNKNOWN, fallback], at }) => {
    if (self.kind === 'builtin' && !ENVIRONMENT.test(self.name)) return undefined;
    return withDefault(run, memberOf(run, [self], key, at), fallback);
  },
  'includes has hasOwnProperty': (run, self, { args: [item = UNKNOWN], at }) =>
    self.kind === 'list' || (self.kind === 'input' && self.path.length === 0)
      ? contains(run, [self], item, at)
      : undefined,
  'push append add unshift insert': (run, self, { args }) => append(run, self, args.at(-1) ?? UNKNOWN),
  extend: (run, self, { args }) => append(run, self, itemsOf(args[0] ?? UNKNOWN)),
  setdefault: (run, self, { args: [key = UNKNOWN, value = UNKNOWN] }) => {
    if (self.kind === 'object') self.isOpen = true;
    return derived(storeIn(run, [self], key, value));
  },
  join: (run, self, { args: [other = constant(',')], at }) => {
    if (self.kind === 'list' && self.argumentsFrom && !self.isOpen && self.items.length === 0)
      missingArgument(run, self, 0, at);
    const [items, separator] = self.kind === 'list' ? [[self], other] : [other, [self]];
    return self.kind === 'builtin' ? undefined : each(items, (list) => joined(list, separator, at));
  },
  slice: (run, self, { args }) => {
    const start = Number(exactText(args[0]));
    if (self.kind !== 'list' || self.isOpen || args.length !== 1 || !(start >= 0)) return undefined;
    const argumentsFrom = self === run.context.process.args[0] ? start : undefined;
    return [{ kind: 'list', items: self.items.slice(start), isOpen: false, argumentsFrom }];
  },
  format: (_, self) =>
    self.kind === 'literal'
      ? [{ ...self, value: String(self.value).replace(/\{[^{}]*\}/g, HOLE) }]
      : undefined,
  'values items': (_, self) =>
    self.kind === 'object'
      ? listOf(
          [...self.fields.values()].map(({ value }) => value),
          true,
        )
      : undefined,
});

const OF_STRINGS =
  /^(match(All)?|includes|indexOf|split(lines)?|trim|strip|replace(All)?|(starts|ends)[wW]ith|to(Lower|Upper)Case|lower|upper|substring)$/;
const CHANGES_FILES = /^(write|mkdir|touch|unlink|rename|send|execute|post)/;
const CHANGES_SELF = /^(update|set|pop|shift|clear|delete|remove|splice|discard|sort|reverse)/;

export function callMethod(run: Interpreter, self: Atom, key: Value, call: Call): Value {
  const name = exactText(key);
  if (self.kind === 'function' && (name === 'call' || name === 'apply')) return run.callWith([self], call.at);
  if (self.kind === 'function' && name === 'bind')
    return call.args.length > 1 ? run.callUnseen({ ...call, args: [[self]] }) : [self];
  const isOwn = self.kind === 'object' && (name === undefined || self.fields.has(name));
  const isLibrary = self.kind === 'builtin' && !ENVIRONMENT.test(self.name);
  if (isOwn || isLibrary) return run.call(memberOf(run, [self], key, call.at), call);
  if (self.kind === 'input' && OF_STRINGS.test(name ?? '')) run.record.useAsText([self], call.at);
  const result = run.observer?.method(self, name ?? '', call) ?? METHODS.get(name ?? '')?.(run, self, call);
  if (result) return result;
  if (CHANGES_FILES.test(name ?? '')) run.record.effects++;
  if (self.kind === 'input' || CHANGES_SELF.test(name ?? '')) run.release([[self]], call.at);
  const value = run.callUnseen(call);
  return self.kind === 'list' ? union([value, listOf([itemsOf([self])], true)]) : value;
}

export function withDefault(run: Interpreter, value: Value, fallback: Value | undefined): Value {
  if (!fallback || value.every((atom) => atom.kind === 'literal')) return value;
  if (!fallback.every(isEmpty)) for (const atom of value) run.record.defaulted.add(readOf(atom) ?? '');
  const either = union([value, fallback]);
  run.record.link(either);
  return either;
}

function append(run: Interpreter, list: Atom, item: Value): Value | undefined {
  if (list.kind !== 'list') return undefined;
  run.flow.spend(list.items.length);
  run.record.changes++;
  list.items.push(item);
  list.isOpen = true;
  return UNKNOWN;
}

function joined(list: Atom, separator: Value, at: Call['at']): Value {
  if (list.kind !== 'list') return derived([list]);
  if (list.items.length > 0 && list.items.flat().every(({ kind }) => kind === 'input'))
    return concat(list.items, at);
  const parts = separated(list.items, separator);
  return concat(list.isOpen ? [UNKNOWN, ...parts, UNKNOWN] : parts, at);
}
