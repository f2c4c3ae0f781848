import { NO_NAMES } from '../calls';
import type { Call, Context, Observer } from '../context';
import type { Interpreter } from '../interpreter';
import { subshell } from '../process';
import { UNKNOWN, type Atom, type FunctionAtom, type Value } from '../value';
import { noteLibraryCall, noteMethod } from './libraries';
import { ActionLog } from './log';
import { noteCommand } from './programs';

/** Watches the interpreter for what a command may do outside its process. */
export class ActionTracker implements Observer {
  readonly log: ActionLog;
  private readonly definitions = new Map<FunctionAtom['code'], [FunctionAtom, Context]>();
  private readonly called = new Set<FunctionAtom['code']>();

  constructor(private readonly run: Interpreter) {
    this.log = new ActionLog(run);
  }

  command(call: Call): Value | undefined {
    return noteCommand(this.log, call);
  }

  call(callee: Atom, call: Call): Value | undefined {
    if (callee.kind === 'function') this.called.add(callee.code);
    return callee.kind === 'builtin' ? noteLibraryCall(this.log, callee.name, call) : undefined;
  }

  method(self: Atom, name: string, call: Call): Value | undefined {
    return noteMethod(this.log, self, name, call);
  }

  defined(definition: FunctionAtom): void {
    const { context } = this.run;
    if (this.run.isInMain) this.definitions.set(definition.code, [definition, context]);
  }

  /** A script may call its own functions in ways that are not followed, such as by a decorator or a name. */
  followUncalled(): void {
    const { run } = this;
    for (const [code, [definition, context]] of this.definitions) {
      if (this.called.has(code)) continue;
      const call = { args: [], named: NO_NAMES, at: context.unit, isOpen: true };
      const output = { stdout: 'elsewhere', stderr: 'elsewhere' } as const;
      subshell(run, () => run.call([definition], call), { ...context, stdin: { value: UNKNOWN }, output });
    }
  }
}
