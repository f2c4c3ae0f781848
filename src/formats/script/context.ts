// Where the interpreter stands, and what a language has to give it.
import type { Disk } from '../../platform/disk';
import type { Span } from '../../platform/text';
import type { Shell } from '../shell/model';
import type { Lowered } from './code';
import type { Junction } from './flow';
import type { Interpreter } from './interpreter';
import type { ScriptLanguage, Site, Stream } from './summary';
import type { Atom, Cell, FunctionAtom, Value } from './value';

export type Files = Pick<Disk, 'readText' | 'isFile' | 'isFolder' | 'realPath'>;

export interface ScriptSetting {
  readonly disk: Files;
  readonly shell: Shell;
  /** All the values that some fields of the input can have, by their dotted paths. Other branches are left out. */
  readonly known?: ReadonlyMap<string, readonly string[]>;
  /** The variables that scripts take for parts of the input. */
  readonly inputVariables?: Pick<ReadonlySet<string>, 'has'>;
  /**
   * Set to follow a hook as its author takes it to run. These variables and arguments (`1`, `2`, …) then hold the part of
   * the input at their path, and a script that is named by its place on another machine is the project's.
   */
  readonly assumed?: ReadonlyMap<string, readonly string[]>;
  /** Whether to find the summary's `actions`. That follows more code, so the rest of the summary may differ. */
  readonly tracksActions?: boolean;
}

/** Is told of each call before the interpreter follows it. A value that it gives is the call's result. */
export interface Observer {
  command(call: Call): Value | undefined;
  call(callee: Atom, call: Call): Value | undefined;
  method(self: Atom, name: string, call: Call): Value | undefined;
  defined(definition: FunctionAtom): void;
}

export interface Call {
  readonly args: readonly Value[];
  readonly named: ReadonlyMap<string, Value>;
  readonly at: Site;
  /** The object of a method. */
  readonly self?: Value;
  /** Whether there may be more arguments, or others in their places. */
  readonly isOpen?: boolean;
}

export type Builtin = (run: Interpreter, call: Call) => Value;

export interface Language {
  readonly name: ScriptLanguage;
  lower(text: string, path?: string): Lowered;
  /** What its library's functions do, by their dotted names. */
  readonly functions: ReadonlyMap<string, Builtin>;
  /** The value of a dotted name, where it is more than a name. */
  valueOf(run: Interpreter, name: string, at: Site): Value | undefined;
  /** The functions of its library that change something outside the process. */
  readonly effects?: RegExp;
}

/** A script, or code inside another's string. */
export interface Unit extends Site {
  readonly language: Language;
  /** Unset for inline code. */
  readonly path?: string;
  readonly sites: Map<Span, Site>;
}

export interface Scope {
  readonly cells: Map<string, Cell>;
  readonly parent?: Scope;
}

/** A stream of the whole command, or the text that something captures. */
export type Sink = Stream | Cell;

export interface Process {
  readonly main: Unit;
  readonly args: Value;
  /** The variables of the shells that started it, the nearest first. */
  readonly environment: readonly Scope[];
  readonly modules: Map<string, Value>;
  /** Where Python looks for modules. */
  readonly searchPath: Value;
  /** Callbacks that run once the main code has ended. */
  readonly pending: (() => void)[];
  readonly exitCode: Cell;
  readonly exitsOnError: Cell;
}

export interface Context {
  readonly unit: Unit;
  readonly scope: Scope;
  readonly process: Process;
  readonly stdin: Cell;
  /** `exec` changes them for the rest of a script. */
  readonly output: { stdout: Sink; stderr: Sink };
  readonly onExit: Junction;
  readonly onReturn?: Junction;
  readonly onBreak?: Junction;
  readonly onThrow?: Junction;
  readonly catchesExit?: boolean;
  readonly isConditional?: boolean;
  readonly isTested?: boolean;
  readonly isRecovery?: boolean;
}

export function cellOf(scope: Scope | undefined, name: string): Cell | undefined {
  for (let each = scope; each; each = each.parent) {
    const cell = each.cells.get(name);
    if (cell) return cell;
  }
  return undefined;
}

export const newScope = (parent?: Scope): Scope => ({ cells: new Map(), parent });

/** A table in which a key may list several names. */
export function byNames<T>(table: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(
    Object.entries(table).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry])),
  );
}
