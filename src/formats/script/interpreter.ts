// Follows values, functions and control flow through the common form, for every language alike. It runs nothing.
import type { Span } from '../../platform/text';
import { callOne, evaluateCall, items, NO_NAMES, object } from './calls';
import type { Code, CodeOf } from './code';
import {
  cellOf,
  newScope,
  type Call,
  type Context,
  type Language,
  type Observer,
  type ScriptSetting,
} from './context';
import { attempt, branch, leave, logical, loop, redirect } from './control';
import { Flow, TooLarge } from './flow';
import { memberOf, storeIn } from './objects';
import { capture, exit, subshell } from './process';
import { Recorder } from './recorder';
import type { ScriptLanguage, Site } from './summary';
import {
  agreed,
  atomsOf,
  constant,
  derived,
  fromTruth,
  isExact,
  itemsOf,
  listOf,
  readOf,
  UNKNOWN,
  type Cell,
  type FunctionAtom,
  type Value,
} from './value';

const MAX_DEPTH = 400;
const NOTHING = constant(null);

export class Interpreter {
  readonly record = new Recorder();
  readonly flow = new Flow((value) => this.record.link(value));
  /** The shell's `$?`, and the working folder. */
  readonly status: Cell = { value: constant(0) };
  readonly folder: Cell;
  context!: Context;
  observer?: Observer;
  /** Whether some path has left early, so that what follows may not run. */
  mayHaveLeft = false;
  /** The calls so far, of anything but operators, imports and what sets up constants. */
  calls = 0;
  /** The program that the shell has started last. */
  lastProgram?: Site;
  /** The functions that have been called and have not returned. */
  readonly running = new Set<FunctionAtom['code']>();
  /** The fields and variables that the present condition has read so far. */
  asked?: Set<string>;
  private depth = 0;
  /** How often a test has had a sure answer. */
  skippedBranches = 0;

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

  /** Whether this code is in the script that the process was started with. */
  get isInMain(): boolean {
    return this.context.unit.path === this.context.process.main.path;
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
    let site = sites.get(span);
    if (!site) sites.set(span, (site = { script, code: code.slice(span.start, span.end) }));
    return site;
  }

  evaluate(code: Code): Value {
    if (!this.flow.isLive) return UNKNOWN;
    this.flow.spend(1);
    if (++this.depth > MAX_DEPTH) throw new TooLarge();
    const value = this.step(code);
    this.depth--;
    if (this.asked) for (const atom of value) this.ask(readOf(atom));
    return value.length > 0 ? value : UNKNOWN;
  }

  ask(read: string | undefined): void {
    if (read !== undefined) this.asked?.add(read);
  }

  assign(name: string, value: Value, isLocal: boolean): void {
    let { scope } = this.context;
    const cell = isLocal ? scope.cells.get(name) : cellOf(scope, name);
    // The lowering's own names are no words.
    if ((cell ?? !isLocal) && /^\w+$/.test(name)) this.record.changes++;
    if (cell) {
      this.record.replace(cell.value, value);
      return this.flow.set(cell, value);
    }
    if (isLocal) return void scope.cells.set(name, { value });
    while (scope.parent) scope = scope.parent;
    const global = { value: UNKNOWN };
    scope.cells.set(name, global);
    this.flow.set(global, value);
  }

  call(callee: Value, call: Call): Value {
    const [only] = callee;
    if (only && callee.length === 1) return callOne(this, only, call);
    return this.either(...callee.map((atom) => () => callOne(this, atom, call)));
  }

  callWith(callee: Value, at: Site, ...args: Value[]): Value {
    return this.call(callee, { args, named: NO_NAMES, at, isOpen: true });
  }

  /** Hands values to code that is not followed. It may call them, change them or read any part of them. */
  release(values: readonly Value[], at: Site, argument = UNKNOWN): void {
    for (const atom of atomsOf(values)) {
      this.flow.spend(1);
      if (atom.kind === 'function') this.maybe(() => this.callWith([atom], at, argument));
      else if (atom.kind === 'input' && atom.path.length === 0)
        this.record.unknowns.push({ kind: 'input', at });
      else if (atom.kind === 'builtin' && atom.name.endsWith('stdin')) {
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
        return evaluateCall(this, code);
      case 'function': {
        const definition: FunctionAtom = { kind: 'function', code, scope: context.scope, unit: context.unit };
        this.observer?.defined(definition);
        return [definition];
      }
      case 'object':
        return object(this, code.entries, this.siteOf(code), code.isClass);
      case 'list': {
        const { args, isOpen } = items(this, code.items);
        return listOf(args, isOpen);
      }
      case 'spread':
        return itemsOf(this.evaluate(code.list));
      case 'and':
      case 'or':
        return logical(this, code);
      case 'if':
        return branch(this, code);
      case 'block':
        return code.hasScope
          ? this.within({ scope: newScope(context.scope) }, () => this.sequence(code.body))
          : this.sequence(code.body);
      case 'section': {
        const { script, language, path } = context.unit;
        const unit = { script, code: this.siteOf(code).code, language, path, sites: new Map() };
        return this.within({ unit }, () => this.evaluate(code.body));
      }
      case 'switch':
        return flow.meet([(onBreak) => this.within({ onBreak }, () => this.evaluate(code.body))]);
      case 'loop':
        return loop(this, code.body);
      case 'try':
        return attempt(this, code);
      case 'return':
      case 'break':
        return leave(
          this,
          code.kind === 'break' ? context.onBreak : context.onReturn,
          this.evaluate(code.value),
        );
      case 'throw':
        this.evaluate(code.value);
        if (context.onThrow) return leave(this, context.onThrow, UNKNOWN);
        if (!context.isRecovery) this.record.throws.push(this.siteOf(code));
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
        return redirect(this, code);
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
    let value = NOTHING;
    for (const statement of body) value = this.evaluate(statement);
    return value;
  }
}
