// What is known of a value without running anything: the things that it may be.
import type { FunctionCode, Scalar } from './code';
import type { Scope, Unit } from './context';
import { HOLE, type Site } from './summary';

export type Value = readonly Atom[];

export type Atom = LiteralAtom | UnknownAtom | InputAtom | BuiltinAtom | FunctionAtom | ObjectAtom | ListAtom;

/** What a value keeps of its origin, in case that it becomes an exit code. */
interface Origin {
  readonly at?: Site;
  readonly program?: string;
  readonly isRecovery?: boolean;
  /** The prints, one bit each, that cannot have happened if this is the value. */
  readonly excludes?: bigint;
  /** The field or variable that it comes from, as in `Read.alternatives`. */
  readonly read?: string;
  /** Set for a text that holds lines of a program's output, as they were printed. */
  readonly isRawOutput?: boolean;
}

/** A string may have holes. */
export interface LiteralAtom extends Origin {
  readonly kind: 'literal';
  readonly value: Scalar;
}

export interface UnknownAtom extends Origin {
  readonly kind: 'unknown';
  /** Set for a regular expression, which `at` spells. */
  readonly pattern?: string;
}

/** A part of the JSON on standard input, parsed or as text. */
export interface InputAtom {
  readonly kind: 'input';
  readonly path: readonly string[];
  readonly isText: boolean;
}

/** Something from outside the project, by its dotted name. */
export interface BuiltinAtom {
  readonly kind: 'builtin';
  readonly name: string;
  /** Whether it is no part of the language's own library, and so may do anything. */
  readonly isForeign?: boolean;
}

export interface FunctionAtom {
  readonly kind: 'function';
  readonly code: FunctionCode;
  readonly scope: Scope;
  readonly unit: Unit;
}

export interface ObjectAtom {
  readonly kind: 'object';
  readonly fields: Map<string, Cell>;
  readonly at: Site;
  readonly isClass?: boolean;
  /** Whether it may have been changed unseen. */
  isOpen: boolean;
}

export interface ListAtom {
  readonly kind: 'list';
  readonly items: Value[];
  /** Set for what is left of the process's arguments, once so many are cut off. */
  readonly argumentsFrom?: number;
  /** Whether the number and order of its items are unknown. */
  isOpen: boolean;
}

export interface Cell {
  value: Value;
}

export const UNKNOWN: Value = [{ kind: 'unknown' }];
/** The value of a field on a path that has not set it, and of an argument that is left out. */
export const ABSENT: UnknownAtom = { kind: 'unknown', program: '' };
export const RAW_OUTPUT: Value = [{ kind: 'unknown', isRawOutput: true }];
export const INPUT: Value = [{ kind: 'input', path: [], isText: true }];

const MAX_ATOMS = 24;
const MAX_EXIT_CODES = 200;
const MAX_TEXTS = 8;
const MAX_TEXT_LENGTH = 4096;
const MAX_JSON_DEPTH = 4;

export const constant = (value: Scalar, at?: Site): Value => [{ kind: 'literal', value, at }];

export const inputAt = (path: readonly string[]): Value => [{ kind: 'input', path, isText: true }];

export const listOf = (items: readonly Value[], isOpen = false): Value => [
  { kind: 'list', items: [...items], isOpen },
];

export const fromTruth = (truth: boolean | undefined): Value =>
  truth === undefined ? UNKNOWN : constant(truth);

export const isRawOutput = (atom: Atom): boolean => 'isRawOutput' in atom && atom.isRawOutput === true;

export const asText = (value: Value): Value =>
  value.map((atom) => (atom.kind === 'input' && !atom.isText ? { ...atom, isText: true } : atom));

export function mayBeExitCode(atom: Atom): atom is LiteralAtom | UnknownAtom {
  if (atom.kind === 'unknown') return Boolean(atom.program);
  return (
    atom.kind === 'literal' &&
    (typeof atom.value === 'number' || (typeof atom.value === 'string' && /^\d{1,3}$/.test(atom.value)))
  );
}

/** In place of `flat`, which is many times slower. */
export function atomsOf(values: readonly Value[]): Atom[] {
  const atoms: Atom[] = [];
  for (const value of values) for (const atom of value) atoms.push(atom);
  return atoms;
}

export function union(values: readonly Value[]): Value {
  const [first = []] = values;
  if (values.every((value) => value === first)) return first;
  const atoms: Atom[] = [];
  for (const atom of atomsOf(values)) {
    const index = atoms.findIndex((other) => isSame(atom, other));
    const twin = atoms[index];
    if (!twin)
      atoms.push(
        atoms.length < (mayBeExitCode(atom) ? MAX_EXIT_CODES : MAX_ATOMS) ? atom : (UNKNOWN[0] as Atom),
      );
    else if (twin !== atom && mayBeExitCode(twin) && mayBeExitCode(atom))
      atoms[index] = { ...twin, excludes: (twin.excludes ?? 0n) & (atom.excludes ?? 0n) };
  }
  return atoms.length > MAX_ATOMS ? [...new Set(atoms)] : atoms;
}

function isSame(a: Atom, b: Atom): boolean {
  if (a === b) return true;
  if (a.kind === 'literal')
    return b.kind === 'literal' && a.value === b.value && a.at === b.at && a.read === b.read;
  if (a.kind === 'unknown')
    return (
      b.kind === 'unknown' &&
      a.read === b.read &&
      a.program === b.program &&
      a.pattern === b.pattern &&
      a.isRawOutput === b.isRawOutput
    );
  if (a.kind === 'builtin') return b.kind === 'builtin' && a.name === b.name;
  return a.kind === 'input' && b.kind === 'input' && a.isText === b.isText && readOf(a) === readOf(b);
}

export function each(value: Value, map: (atom: Atom) => Value): Value {
  return value.length === 1 && value[0] ? map(value[0]) : union(value.map(map));
}

/** The answer that all of these give, if they agree. */
export function agreed<T>(answers: readonly (T | undefined)[]): T | undefined {
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function isExact(atom: Atom): atom is LiteralAtom {
  return atom.kind === 'literal' && !(typeof atom.value === 'string' && atom.value.includes(HOLE));
}

/** The one text that a value is sure to be. */
export function exactText(value: Value = UNKNOWN): string | undefined {
  return value.length === 1 && value[0] ? exactTextOf(value[0]) : agreed(value.map(exactTextOf));
}

const exactTextOf = (atom: Atom): string | undefined =>
  isExact(atom) && atom.value !== null ? String(atom.value) : undefined;

export function isTruthy(atom: Atom): boolean | undefined {
  if (atom.kind !== 'literal') return undefined;
  const { value } = atom;
  return isExact(atom) ? Boolean(value) : String(value).replaceAll(HOLE, '').trim() !== '' || undefined;
}

/** Whether it is nothing, in any language's spelling. */
export function isEmpty(atom: Atom): boolean {
  return atom.kind === 'literal' && (atom.value === null || atom.value === '' || atom.value === '{}');
}

export function readOf(atom: Atom): string | undefined {
  if (atom.kind === 'input') return atom.path.join('.');
  return atom.kind === 'literal' || atom.kind === 'unknown' ? atom.read : undefined;
}

/** An unknown value that remembers which fields and variables it comes from. */
export function derived(...values: Value[]): Value {
  const read = atomsOf(values).map(readOf).find(Boolean);
  return read === undefined ? UNKNOWN : [{ kind: 'unknown', read }];
}

/** The input is there and is valid, so what stands in for it or for the call does not count. */
export function preferInput(value: Value): Value {
  if (value.length === 1 || !value.some((atom) => atom.kind === 'input' && atom.path.length < 2))
    return value;
  return value.filter((atom) => atom.kind === 'input' || (atom.kind === 'object' && atom.fields.size > 0));
}

export function textOf(atom: Atom): string {
  return atom.kind === 'literal' ? String(atom.value) : HOLE;
}

/** Applies `change` to each text that is known in full. */
export function mapText(value: Value = UNKNOWN, change: (text: string) => string | undefined): Value {
  return each(value, (atom) => {
    const text = isExact(atom) ? change(String(atom.value)) : undefined;
    return text === undefined ? derived([atom]) : constant(text);
  });
}

/** The parts with a separator between each two. */
export function separated(parts: readonly Value[], separator = constant(' ')): Value[] {
  const all: Value[] = [];
  for (const part of parts) all.push(separator, part);
  return all.slice(1);
}

export function concat(parts: readonly Value[], at?: Site): Value {
  const filled = parts.filter((part) => part.some((atom) => atom.kind !== 'literal' || atom.value !== ''));
  if (filled.length <= 1) return filled[0] ?? parts[0] ?? constant('', at);
  // Chunks and lines of the input add up to the input.
  const content = atomsOf(filled).filter((atom) => textOf(atom).trim() !== '');
  if (
    content.length > 0 &&
    content.every((atom) => atom.kind === 'input' && isSame(atom, content[0] as Atom))
  )
    return content.slice(0, 1);
  const read = content.map(readOf).find(Boolean);
  const hasRawOutput = content.some(isRawOutput);
  return product(filled.map((part) => part.map(textOf))).map((value) => ({
    kind: 'literal',
    value,
    at,
    read,
    isRawOutput: hasRawOutput,
  }));
}

/** Each text that takes one choice from every part. Where there would be too many, a part becomes a hole. */
function product(parts: readonly (readonly string[])[]): string[] {
  let texts = [''];
  for (const part of parts) {
    const choices = part.length > 1 ? [...new Set(part)] : part;
    const kept = texts.length * choices.length > MAX_TEXTS ? [HOLE] : choices;
    const longer: string[] = [];
    for (const text of texts) for (const choice of kept) longer.push(text + choice);
    texts = longer;
  }
  return texts.map((text) => (text.length > MAX_TEXT_LENGTH ? text.slice(0, 200) + HOLE : text));
}

export function itemsOf(value: Value): Value {
  return each(value, (atom) => {
    if (atom.kind === 'list')
      return union([...atom.items, atom.isOpen || atom.items.length === 0 ? UNKNOWN : []]);
    return atom.kind === 'input' && atom.isText && atom.path.length === 0 ? [atom] : derived([atom]);
  });
}

/** A value written as JSON. An object has every field that it may have. */
export function toJson(value: Value): Value {
  return each(value, (atom) => {
    if (atom.kind === 'input') return [{ ...atom, isText: true }];
    const at = atom.kind === 'object' || atom.kind === 'literal' ? atom.at : undefined;
    return jsonTexts(atom, 0).map((text) => ({ kind: 'literal', value: text, at }));
  });
}

function jsonTexts(atom: Atom, depth: number): string[] {
  if (atom.kind === 'literal') return [JSON.stringify(atom.value)];
  if (atom.kind === 'list') return [`[${HOLE}]`];
  if (atom.kind !== 'object' || atom.isOpen || depth === MAX_JSON_DEPTH) return [HOLE];
  const fields = [...atom.fields].flatMap(([key, { value }]) => {
    const texts = value
      .filter((one) => one !== ABSENT)
      .slice(0, MAX_TEXTS + 1)
      .flatMap((one) => jsonTexts(one, depth + 1));
    return texts.length > 0 ? [{ key, texts }] : [];
  });
  const parts = fields.flatMap(({ key, texts }, index) => [
    [`${index > 0 ? ',' : ''}${JSON.stringify(key)}:`],
    texts,
  ]);
  return product([['{'], ...parts, ['}']]);
}
