// Reading and writing the members of a value.
import type { Interpreter } from './interpreter';
import { variable } from './process';
import type { Site } from './summary';
import { recordMember } from './transcript';
import {
  ABSENT,
  constant,
  derived,
  each,
  isExact,
  itemsOf,
  preferInput,
  union,
  UNKNOWN,
  type Atom,
  type ListAtom,
  type Value,
} from './value';

/** As each language calls the table of environment variables. */
export const ENVIRONMENT = /^((process|Bun|Deno)\.env|os\.environ)$/;
const MAX_PATH_LENGTH = 8;

export function memberOf(run: Interpreter, object: Value, key: Value, at: Site): Value {
  run.flow.spend(object.length * key.length - 1);
  const value = each(preferInput(object), (atom) =>
    each(key, (name) =>
      isExact(name) ? namedMember(run, atom, String(name.value), name.at ?? at) : anyMember(run, atom, at),
    ),
  );
  run.record.link(value);
  return value;
}

function namedMember(run: Interpreter, atom: Atom, key: string, at: Site): Value {
  switch (atom.kind) {
    case 'input': {
      if (atom.isText || key === 'length' || atom.path.length === MAX_PATH_LENGTH) return derived([atom]);
      const path = [...atom.path, key];
      run.record.field(path, at);
      return [{ ...atom, path }];
    }
    case 'builtin': {
      if (ENVIRONMENT.test(atom.name)) return variable(run, key, at);
      const name = `${atom.name}.${key}`;
      return run.context.unit.language.valueOf(run, name, at) ?? [{ ...atom, name }];
    }
    case 'object': {
      const value = atom.fields.get(key)?.value ?? UNKNOWN;
      return atom.isOpen ? union([value, UNKNOWN]) : value;
    }
    case 'list':
      if (atom.isOpen) return /^-?\d+$/.test(key) ? itemsOf([atom]) : UNKNOWN;
      if (key === 'length') {
        const isArguments = atom === run.context.process.args[0] || atom.argumentsFrom !== undefined;
        if (isArguments && atom.items.length === 0) run.record.variable('#', at);
        return constant(atom.items.length);
      }
      if (!/^\d+$/.test(key)) return UNKNOWN;
      return atom.items[Number(key)] ?? missingArgument(run, atom, Number(key), at);
    case 'unknown':
      return atom === ABSENT ? [atom] : recordMember(run, atom, key, at);
    default:
      // A path of Python's is kept as its text.
      return (
        (atom.kind === 'literal' &&
          run.context.unit.language.functions.get(`.${key}`)?.(run, {
            args: [[atom]],
            named: new Map(),
            at,
          })) ||
        derived([atom])
      );
  }
}

export function missingArgument(run: Interpreter, list: ListAtom, index: number, at: Site): Value {
  const { process, unit } = run.context;
  const isShell = unit.language.name === 'shell';
  const from = list === process.args[0] ? 0 : list.argumentsFrom;
  if (from === undefined) return isShell ? constant('') : UNKNOWN;
  if (run.setting.assumed?.has('1')) return UNKNOWN;
  const name = String(from + index + { shell: 1, python: 0, javascript: -1 }[unit.language.name]);
  run.record.variable(name, at);
  return [{ kind: 'literal', value: isShell ? '' : null, read: `$${name}` }];
}

function anyMember(run: Interpreter, atom: Atom, at: Site): Value {
  if (atom.kind === 'object') {
    run.flow.spend(atom.fields.size);
    return union([...[...atom.fields.values()].map(({ value }) => value), UNKNOWN]);
  }
  if (atom.kind === 'list') return itemsOf([atom]);
  if (atom.kind === 'builtin' && atom.isForeign) return [atom];
  run.release([[atom]], at);
  return derived([atom]);
}

export function storeIn(run: Interpreter, object: Value, key: Value, value: Value): Value {
  const [name] = key;
  run.record.changes++;
  const text = name && key.length === 1 && isExact(name) ? String(name.value) : undefined;
  for (const atom of object) {
    if (atom.kind === 'object' && text !== undefined) {
      const cell = atom.fields.get(text) ?? { value: [ABSENT] };
      atom.fields.set(text, cell);
      run.flow.set(cell, object.length > 1 ? union([cell.value, value]) : value);
    } else if (atom.kind === 'input') run.record.written.add([...atom.path, text].join('.'));
    else if (atom.kind === 'builtin' && ENVIRONMENT.test(atom.name)) run.record.written.add(`$${text ?? ''}`);
    else if (atom.kind === 'builtin' && atom.name === 'process' && text === 'exitCode')
      run.flow.set(run.context.process.exitCode, value);
    else {
      if (atom.kind === 'object' || atom.kind === 'list') atom.isOpen = true;
      run.release([value], run.context.unit);
    }
  }
  return value;
}
