// Calls, and the objects and lists that go into them.
import type { Span } from '../../platform/text';
import type { CallCode, Code, ObjectEntry } from './code';
import { newScope, type Call } from './context';
import type { Interpreter } from './interpreter';
import { callMethod } from './methods';
import { OPERATORS } from './operators';
import { noteMethod } from './patterns';
import type { Site } from './summary';
import {
  ABSENT,
  each,
  exactText,
  itemsOf,
  listOf,
  preferInput,
  union,
  UNKNOWN,
  type Atom,
  type FunctionAtom,
  type ObjectAtom,
  type Value,
} from './value';

export const NO_NAMES: ReadonlyMap<string, Value> = new Map();

/** What a script calls to set up its constants. */
const PREPARES =
  /^(require|RegExp|Set|Map|set|frozenset|str|Object\.freeze|re\.compile|logging\.getLogger|process\.cwd|os\.(getenv|getcwd|homedir))$|^(path|pathlib|os\.path|url)\./;

export function object(
  run: Interpreter,
  entries: readonly ObjectEntry[],
  at: Site,
  isClass?: boolean,
): Value {
  const object: ObjectAtom = { kind: 'object', fields: new Map(), at, isClass, isOpen: false };
  for (const entry of entries) {
    const key = entry.key && exactText(run.evaluate(entry.key));
    const value = run.evaluate(entry.value);
    const [base] = value;
    if (key !== undefined) object.fields.set(key, { value });
    else if (!entry.key && value.length === 1 && base?.kind === 'object') {
      for (const [name, cell] of base.fields) object.fields.set(name, { ...cell });
      object.isOpen ||= base.isOpen;
    } else {
      run.release([value], at);
      object.isOpen = true;
    }
  }
  return [object];
}

export function items(run: Interpreter, codes: readonly Code[]): { args: Value[]; isOpen: boolean } {
  let isOpen = false;
  const args: Value[] = [];
  for (const code of codes) {
    if (code.kind !== 'spread') {
      args.push(run.evaluate(code));
      continue;
    }
    const value = run.evaluate(code.list);
    const [only] = value;
    run.flow.spend(only?.kind === 'list' ? only.items.length : 1);
    const isKnown = value.length === 1 && only?.kind === 'list' && !only.isOpen;
    args.push(...(isKnown ? only.items : [itemsOf(value)]));
    isOpen ||= !isKnown;
  }
  return { args, isOpen };
}

export function evaluateCall(run: Interpreter, code: CallCode & Span): Value {
  const { callee } = code;
  const target =
    callee.kind === 'builtin' ? [] : run.evaluate(callee.kind === 'member' ? callee.object : callee);
  const named = code.named
    ? new Map([...code.named].map(([name, value]) => [name, run.evaluate(value)]))
    : NO_NAMES;
  const { args, isOpen } = items(run, code.args);
  // With every key in place, copies of it are several times quicker to make.
  const call: Call = { args, isOpen, named, at: run.siteOf(code), self: undefined };
  if (!run.flow.isLive) return UNKNOWN;
  if (callee.kind === 'builtin') {
    const operator = OPERATORS.get(callee.name) ?? run.context.unit.language.functions.get(callee.name);
    return run.observer?.call(callee, call) ?? operator?.(run, call) ?? UNKNOWN;
  }
  if (callee.kind !== 'member') return run.call(target, call);
  const key = run.evaluate(callee.key);
  noteMethod(run, target, exactText(key), call);
  const receivers = preferInput(target);
  const onOne = (self: Atom): Value => callMethod(run, self, key, { ...call, self: [self] });
  // Only a function of the script's own can change the path, so other receivers need no branches.
  const mayBranch =
    receivers.length > 1 && receivers.some(({ kind }) => kind === 'object' || kind === 'builtin');
  const value = mayBranch
    ? run.either(...receivers.map((self) => () => onOne(self)))
    : each(receivers, onOne);
  run.record.link(value);
  return value;
}

export function callOne(run: Interpreter, callee: Atom, call: Call): Value {
  const observed = run.observer?.call(callee, call);
  if (observed) return observed;
  if (callee.kind !== 'builtin' || !PREPARES.test(callee.name)) run.calls++;
  if (callee.kind === 'function') return callFunction(run, callee, call);
  if (callee.kind === 'object' && callee.isClass) return instantiate(run, callee, call);
  if (callee.kind !== 'builtin') return run.callUnseen(call);
  const { functions, effects } = run.context.unit.language;
  const known = functions.get(callee.name);
  if (effects?.test(callee.name)) run.record.effects++;
  if (known) return known(run, call);
  if (callee.isForeign) run.record.unknowns.push({ kind: 'code', at: call.at });
  const result = run.callUnseen({ ...call, self: undefined });
  return callee.isForeign ? [{ ...callee, name: `${callee.name}()` }] : result;
}

function callFunction(run: Interpreter, { code, scope: outer, unit }: FunctionAtom, call: Call): Value {
  if (run.running.has(code)) return run.callUnseen(call);
  // A shell function sees its caller's variables.
  const scope = newScope(unit.language.name === 'shell' ? run.context.scope : outer);
  if (call.self) scope.cells.set('this', { value: call.self });
  const body = (): Value => {
    code.parameters.forEach(({ name, fallback, isRest }, index) => {
      const given = isRest
        ? listOf(call.args.slice(index), call.isOpen)
        : (call.named.get(name) ?? call.args[index]);
      const isLeftOut = !given && !call.isOpen;
      scope.cells.set(name, {
        value: given ?? (!isLeftOut ? UNKNOWN : fallback ? run.evaluate(fallback) : [ABSENT]),
      });
    });
    return run.evaluate(code.body);
  };
  run.running.add(code);
  const value = run.flow.meet([
    (onReturn) => run.within({ scope, unit, onReturn, onBreak: undefined }, body),
  ]);
  run.running.delete(code);
  return value;
}

function instantiate(run: Interpreter, { fields, isOpen }: ObjectAtom, call: Call): Value {
  const constructor = (fields.get('constructor') ?? fields.get('__init__'))?.value;
  const copies = new Map([...fields].map(([name, cell]) => [name, { ...cell }]));
  const self: Value = [{ kind: 'object', fields: copies, at: call.at, isOpen: isOpen || !constructor }];
  if (constructor) run.call(constructor, { ...call, self });
  else {
    run.release(call.args, call.at);
    for (const [name, value] of call.named) copies.set(name, { value: union([value, UNKNOWN]) });
  }
  return self;
}
