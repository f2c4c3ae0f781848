// Follows values, functions and control flow through the common form, for every language alike. It runs nothing.
import type { Span } from '../../platform/text';
import type { CallCode, Code, ObjectEntry, Target } from './code';
import {
  cellOf,
  newScope,
  type Call,
  type Context,
  type Language,
  type ScriptSetting,
  type Sink,
} from './context';
import { Flow, TooLarge, type Junction } from './flow';
import { callMethod } from './methods';
import { memberOf, storeIn } from './objects';
import { OPERATORS } from './operators';
import { capture, exit, subshell } from './process';
import { Recorder } from './recorder';
import type { ScriptLanguage, Site } from './summary';
import {
  agreed,
  constant,
  derived,
  each,
  exactText,
  fromTruth,
  isExact,
  isTruthy,
  itemsOf,
  listOf,
  preferInput,
  readOf,
  union,
  UNKNOWN,
  type Atom,
  type Cell,
  type FunctionAtom,
  type ObjectAtom,
  type Value,
} from './value';

const MAX_DEPTH = 400;
const NO_NAMES: ReadonlyMap<string, Value> = new Map();

type CodeOf<Kind> = Code & { readonly kind: Kind };

export class Interpreter {
  readonly record = new Recorder();
  readonly flow = new Flow((value) => this.record.link(value));
  /** The shell's `$?`, and the working folder. */
  readonly status: Cell = { value: constant(0) };
  readonly folder: Cell;
  context!: Context;
  /** Whether some path has left early, so that what follows may not run. */
  mayHaveLeft = false;
  /** The calls so far, of anything but operators and imports. */
  calls = 0;
  private readonly running = new Set<FunctionAtom['code']>();
  private depth = 0;
  private skippedBranches = 0;

  constructor(
    readonly setting: ScriptSetting,
    readonly languages: Readonly<Record<ScriptLanguage, Language>>,
  ) {
    this.folder = { value: constant(setting.shell.folder) };
  }

  get isCertain(): boolean {
    const { isConditional, isTested, onThrow } = this.context;
    return !isConditional && !isTested && !onThrow && !this.mayHaveLeft;
  }

  within<T>(changes: Partial<Context>, run: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = run();
    this.context = outer;
    return result;
  }

  /** One of these happens. */
  either(...alternatives: (() => Value)[]): Value {
    return this.within({ isConditional: true }, () => this.flow.meet(alternatives));
  }

  maybe(run: () => Value, changes: Partial<Context> = {}): Value {
    return this.either(
      () => this.within(changes, run),
      () => [],
    );
  }

  siteOf(span: Span): Site {
    const { sites, script, code } = this.context.unit;
    const site = sites.get(span) ?? { script, code: code.slice(span.start, span.end) };
    sites.set(span, site);
    return site;
  }

  evaluate(code: Code): Value {
    if (!this.flow.isLive) return UNKNOWN;
    this.flow.spend(1);
    if (++this.depth > MAX_DEPTH) throw new TooLarge();
    const value = this.step(code);
    this.depth--;
    return value.length > 0 ? value : UNKNOWN;
  }

  assign(name: string, value: Value, isLocal: boolean): void {
    let { scope } = this.context;
    const cell = isLocal ? scope.cells.get(name) : cellOf(scope, name);
    if (cell) return this.flow.set(cell, value);
    if (isLocal) return void scope.cells.set(name, { value });
    while (scope.parent) scope = scope.parent;
    const global = { value: UNKNOWN };
    scope.cells.set(name, global);
    this.flow.set(global, value);
  }

  call(callee: Value, call: Call): Value {
    const [only] = callee;
    if (only && callee.length === 1) return this.callOne(only, call);
    return this.either(...callee.map((atom) => () => this.callOne(atom, call)));
  }

  callWith(callee: Value, at: Site, ...args: Value[]): Value {
    return this.call(callee, { args, named: NO_NAMES, at, isOpen: true });
  }

  /** Hands values to code that is not followed. It may call them, change them or read any part of them. */
  release(values: readonly Value[], at: Site, argument = UNKNOWN): void {
    for (const atom of values.flat()) {
      this.flow.spend(1);
      if (atom.kind === 'function') this.maybe(() => this.callWith([atom], at, argument));
      else if (
        atom.kind === 'input'
          ? atom.path.length === 0
          : atom.kind === 'builtin' && atom.name.endsWith('stdin')
      ) {
        this.record.readsInput = true;
        this.record.unknowns.push({ kind: 'input', at });
      } else if ((atom.kind === 'object' || atom.kind === 'list') && !atom.isOpen) {
        atom.isOpen = true;
        this.release(
          atom.kind === 'list' ? atom.items : [...atom.fields.values()].map(({ value }) => value),
          at,
        );
      }
    }
  }

  /** A call of something that is not followed, but is taken neither to print nor to exit. */
  callUnseen({ args, named, at, self = [] }: Call): Value {
    this.release([...args, ...named.values()], at, self.length > 0 ? itemsOf(self) : UNKNOWN);
    return derived(self, ...args);
  }

  private step(code: Code): Value {
    const { flow, context } = this;
    switch (code.kind) {
      case 'literal':
        return constant(code.value, this.siteOf(code));
      case 'name':
        return cellOf(context.scope, code.name)?.value ?? this.builtin(code);
      case 'builtin':
        return this.builtin(code);
      case 'assign': {
        const value = this.evaluate(code.value);
        this.assign(code.name, value, code.isLocal);
        return value;
      }
      case 'member':
        return memberOf(this, this.evaluate(code.object), this.evaluate(code.key), this.siteOf(code.key));
      case 'store':
        return storeIn(this, this.evaluate(code.object), this.evaluate(code.key), this.evaluate(code.value));
      case 'call':
        return this.evaluateCall(code);
      case 'function':
        return [{ kind: 'function', code, scope: context.scope, unit: context.unit }];
      case 'object':
        return this.object(code.entries, this.siteOf(code), code.isClass);
      case 'list': {
        const { args, isOpen } = this.items(code.items);
        return listOf(args, isOpen);
      }
      case 'spread':
        return itemsOf(this.evaluate(code.list));
      case 'and':
      case 'or':
        return this.logical(code);
      case 'if':
        return this.branch(code);
      case 'block':
        return code.hasScope
          ? this.within({ scope: newScope(context.scope) }, () => this.sequence(code.body))
          : this.sequence(code.body);
      case 'switch':
        return flow.meet([(onBreak) => this.within({ onBreak }, () => this.evaluate(code.body))]);
      case 'loop':
        return this.loop(code.body);
      case 'try':
        return this.attempt(code);
      case 'return':
      case 'break':
        return this.leave(
          code.kind === 'break' ? context.onBreak : context.onReturn,
          this.evaluate(code.value),
        );
      case 'throw':
        this.evaluate(code.value);
        if (context.onThrow) return this.leave(context.onThrow, UNKNOWN);
        return exit(this, [{ kind: 'literal', value: 1, isRecovery: true }]);
      case 'succeeds': {
        const status = this.within({ isTested: true }, () => this.evaluate(code.body));
        flow.set(this.status, status);
        return fromTruth(
          agreed(status.map((atom) => (isExact(atom) ? Number(atom.value) === 0 : undefined))),
        );
      }
      case 'subshell':
        return (code.captures ? capture : subshell)(this, () => this.evaluate(code.body));
      case 'redirect':
        return this.redirect(code);
    }
  }

  private builtin(code: CodeOf<'name' | 'builtin'>): Value {
    return (
      this.context.unit.language.valueOf(this, code.name, this.siteOf(code)) ?? [
        { kind: 'builtin', name: code.name },
      ]
    );
  }

  private sequence(body: readonly Code[]): Value {
    return body.reduce((_, statement) => this.evaluate(statement), constant(null));
  }

  private leave(junction: Junction | undefined, value: Value): Value {
    this.mayHaveLeft ||= this.context.isConditional === true;
    if (junction) this.flow.jump(junction, value);
    return value;
  }

  private branch({ test, yes, no }: CodeOf<'if'>): Value {
    const tested = this.evaluate(test);
    const truth = agreed(tested.map(isTruthy));
    if (truth === undefined)
      return this.either(
        () => this.evaluate(yes),
        () => this.evaluate(no),
      );
    this.skippedBranches++;
    return this.evaluate(truth ? yes : no);
  }

  private logical({ kind, left, right }: CodeOf<'and' | 'or'>): Value {
    const first = this.evaluate(left);
    const stopsAt = kind === 'or';
    const truth = agreed(first.map(isTruthy));
    if (stopsAt) for (const atom of first) this.record.defaulted.add(readOf(atom) ?? '');
    if (truth !== undefined) {
      this.skippedBranches++;
      return truth === stopsAt ? first : this.evaluate(right);
    }
    // `a && a.b` is `a.b`, or else nothing that can be read.
    const kept = stopsAt ? first.filter((atom) => isTruthy(atom) !== false) : constant(false);
    return this.either(
      () => kept,
      () => this.evaluate(right),
    );
  }

  private loop(body: Code): Value {
    const pass = (): Value =>
      this.within({ isConditional: true }, () =>
        this.flow.meet([(onBreak) => this.within({ onBreak }, () => this.evaluate(body)), () => []]),
      );
    const skipped = this.skippedBranches;
    pass();
    // What the first pass has changed may open a branch that it left out.
    if (this.skippedBranches > skipped) pass();
    return constant(0);
  }

  private attempt({ body, handlers, last, catchesExit }: CodeOf<'try'>): Value {
    const { flow } = this;
    const guarded = (end: Junction): Value => {
      flow.meet([
        (onThrow) => {
          flow.fork(onThrow, UNKNOWN);
          const value = this.within({ onThrow, catchesExit: catchesExit ?? this.context.catchesExit }, () =>
            this.evaluate(body),
          );
          flow.jump(end, value);
          return value;
        },
      ]);
      return this.within({ isRecovery: true }, () =>
        this.either(...handlers.map((handler) => () => this.evaluate(handler))),
      );
    };
    const value = flow.meet([
      (end) => {
        // The last block also runs on the way out of a path that leaves.
        if (last)
          this.maybe(() => {
            this.evaluate(last);
            flow.isLive = false;
            return [];
          });
        return handlers.length > 0 ? guarded(end) : this.evaluate(body);
      },
    ]);
    if (last) this.evaluate(last);
    return value;
  }

  private redirect({ body, stdin, stdout, stderr }: CodeOf<'redirect'>): Value {
    const { output } = this.context;
    const sinkOf = (target: Target): Sink =>
      target === 'stdout' || target === 'stderr' ? output[target] : 'elsewhere';
    const redirected = { stdout: sinkOf(stdout), stderr: sinkOf(stderr) };
    this.record.hasEffects ||= stdout === 'file' || stderr === 'file';
    const input = stdin ? { value: this.evaluate(stdin) } : this.context.stdin;
    if (body) return this.within({ stdin: input, output: redirected }, () => this.evaluate(body));
    Object.assign(output, redirected);
    return constant(0);
  }

  private object(entries: readonly ObjectEntry[], at: Site, isClass?: boolean): Value {
    const object: ObjectAtom = { kind: 'object', fields: new Map(), at, isClass, isOpen: false };
    for (const entry of entries) {
      const key = entry.key && exactText(this.evaluate(entry.key));
      const value = this.evaluate(entry.value);
      const [base] = value;
      if (key !== undefined) object.fields.set(key, { value });
      else if (!entry.key && value.length === 1 && base?.kind === 'object') {
        for (const [name, cell] of base.fields) object.fields.set(name, { ...cell });
        object.isOpen ||= base.isOpen;
      } else {
        this.release([value], at);
        object.isOpen = true;
      }
    }
    return [object];
  }

  private items(codes: readonly Code[]): { args: Value[]; isOpen: boolean } {
    let isOpen = false;
    const args = codes.flatMap((code) => {
      if (code.kind !== 'spread') return [this.evaluate(code)];
      const value = this.evaluate(code.list);
      const [only] = value;
      this.flow.spend(only?.kind === 'list' ? only.items.length : 1);
      if (value.length === 1 && only?.kind === 'list' && !only.isOpen) return only.items;
      isOpen = true;
      return [itemsOf(value)];
    });
    return { args, isOpen };
  }

  private evaluateCall(code: CallCode & Span): Value {
    const { callee } = code;
    const target =
      callee.kind === 'builtin' ? [] : this.evaluate(callee.kind === 'member' ? callee.object : callee);
    const named = code.named
      ? new Map([...code.named].map(([name, value]) => [name, this.evaluate(value)]))
      : NO_NAMES;
    const call = { ...this.items(code.args), named, at: this.siteOf(code) };
    if (!this.flow.isLive) return UNKNOWN;
    if (callee.kind === 'builtin') {
      const operator = OPERATORS.get(callee.name) ?? this.context.unit.language.functions.get(callee.name);
      return operator?.(this, call) ?? UNKNOWN;
    }
    if (callee.kind !== 'member') return this.call(target, call);
    const key = this.evaluate(callee.key);
    const receivers = preferInput(target);
    const onOne = (self: Atom): Value => callMethod(this, self, key, { ...call, self: [self] });
    // Only a function of the script's own can change the path, so other receivers need no branches.
    const mayBranch =
      receivers.length > 1 && receivers.some(({ kind }) => kind === 'object' || kind === 'builtin');
    const value = mayBranch
      ? this.either(...receivers.map((self) => () => onOne(self)))
      : each(receivers, onOne);
    this.record.link(value);
    return value;
  }

  private callOne(callee: Atom, call: Call): Value {
    if (callee.kind !== 'builtin' || callee.name !== 'require') this.calls++;
    if (callee.kind === 'function') return this.callFunction(callee, call);
    if (callee.kind === 'object' && callee.isClass) return this.instantiate(callee, call);
    if (callee.kind !== 'builtin') return this.callUnseen(call);
    const { functions, effects } = this.context.unit.language;
    const known = functions.get(callee.name);
    this.record.hasEffects ||= effects?.test(callee.name) ?? false;
    if (known) return known(this, call);
    if (callee.isForeign) this.record.unknowns.push({ kind: 'code', at: call.at });
    const result = this.callUnseen({ ...call, self: undefined });
    return callee.isForeign ? [{ ...callee, name: `${callee.name}()` }] : result;
  }

  private callFunction({ code, scope: outer, unit }: FunctionAtom, call: Call): Value {
    if (this.running.has(code)) return this.callUnseen(call);
    // A shell function sees its caller's variables.
    const scope = newScope(unit.language.name === 'shell' ? this.context.scope : outer);
    if (call.self) scope.cells.set('this', { value: call.self });
    const body = (): Value => {
      code.parameters.forEach(({ name, fallback, isRest }, index) => {
        const given = isRest
          ? listOf(call.args.slice(index), call.isOpen)
          : (call.named.get(name) ?? call.args[index]);
        const isLeftOut = !given && !call.isOpen;
        scope.cells.set(name, {
          value: given ?? (isLeftOut && fallback ? this.evaluate(fallback) : UNKNOWN),
        });
      });
      return this.evaluate(code.body);
    };
    this.running.add(code);
    const value = this.flow.meet([
      (onReturn) => this.within({ scope, unit, onReturn, onBreak: undefined }, body),
    ]);
    this.running.delete(code);
    return value;
  }

  private instantiate({ fields, isOpen }: ObjectAtom, call: Call): Value {
    const constructor = (fields.get('constructor') ?? fields.get('__init__'))?.value;
    const copies = new Map([...fields].map(([name, cell]) => [name, { ...cell }]));
    const self: Value = [{ kind: 'object', fields: copies, at: call.at, isOpen: isOpen || !constructor }];
    if (constructor) this.call(constructor, { ...call, self });
    else {
      this.release(call.args, call.at);
      for (const [name, value] of call.named) copies.set(name, { value: union([value, UNKNOWN]) });
    }
    return self;
  }
}
