// What the shell itself does, for the constructs that `lower.ts` hands over.
import { dirname } from 'node:path';
import { byNames, type Builtin, type Language } from '../context';
import type { Interpreter } from '../interpreter';
import { noteMatch } from '../patterns';
import { variable } from '../process';
import type { LostStatus } from '../summary';
import {
  agreed,
  constant,
  each,
  exactText,
  isExact,
  isTruthy,
  mapText,
  textOf,
  union,
  UNKNOWN,
  type Value,
} from '../value';
import { joinWords, runCommand, test } from './commands';
import { lowerShell } from './lower';
import { siteOf } from './programs';
import { failuresIn, statusOf, SUCCESS, SUCCESS_OR_FAILURE } from './status';

const FUNCTIONS = byNames<Builtin>({
  command: runCommand,
  // The file of a redirection.
  'reads writes': (_, { args }) => args[0] ?? UNKNOWN,
  test: (run, { args, at }) => test(run, args, at),
  glob(run, call) {
    noteMatch(run, 'prefix', call.args[0] ?? [], call.args[1] ?? [], call.at);
    return run.callUnseen(call);
  },
  increment(run, { args: [before = UNKNOWN], at }) {
    if (exactText(before) === '0' && endsOnError(run))
      run.record.lostStatuses.push({ cause: 'increment', at });
    return UNKNOWN;
  },
  joinWords: (_, call) => joinWords(call),
  truth: (run, { args: [value = UNKNOWN] }) => setStatus(run, statusOf(agreed(value.map(isTruthy)))),
  status: (run) => setStatus(run, SUCCESS),
  failure: (run) => setStatus(run, failuresIn(run.status.value)),
  pipefail: (_, { args: [before = UNKNOWN, last = UNKNOWN] }) => union([failuresIn(before), last]),
  settle(run, { args: [status = UNKNOWN] }) {
    const { flow, context } = run;
    const failures = failuresIn(status);
    if (
      context.isTested ||
      exactText(context.process.exitsOnError.value) === 'false' ||
      failures.length === 0
    )
      return setStatus(run, status);
    const isSure = exactText(context.process.exitsOnError.value) === 'true';
    if (isSure && failures.length === status.length && status.every(isExact))
      flow.jump(context.onExit, failures);
    else flow.fork(context.onExit, failures);
    return setStatus(run, isSure ? SUCCESS : status);
  },
  statusRead(run, { args: [given = UNKNOWN], at: { script, code } }) {
    const { lastProgram } = run;
    const { start = -1 } = lastProgram?.code.span ?? {};
    const hasRunProgram = lastProgram?.script === script && start >= code.span.start && start < code.span.end;
    const at = siteOf(given);
    if (!at || !hasRunProgram || exactText(run.status.value) !== '0') return SUCCESS;
    const cause = exactText(given) as LostStatus['cause'];
    if (cause === 'errexit' && !endsOnError(run)) return SUCCESS;
    run.record.lostStatuses.push({ cause, at });
    return setStatus(run, SUCCESS_OR_FAILURE);
  },
  words: (_, { args }) => each(args.flat(), (atom) => (/\s/.test(textOf(atom)) ? UNKNOWN : [atom])),
  dirname: (_, { args }) => mapText(args[0], dirname),
  home: (run, { args }) =>
    mapText(args[0], (path) => path.replace('~', () => run.setting.shell.variables.HOME ?? '~')),
});

/** Bash switches `set -e` off in a command substitution. */
function endsOnError({ context: { isTested, output, process } }: Interpreter): boolean {
  return !isTested && typeof output.stdout === 'string' && exactText(process.exitsOnError.value) === 'true';
}

function setStatus(run: Interpreter, status: Value): Value {
  if (run.status.value !== status) run.flow.set(run.status, status);
  return status;
}

export const shell: Language = {
  name: 'shell',
  lower: lowerShell,
  functions: FUNCTIONS,
  valueOf(run, name, at) {
    const { unit, process } = run.context;
    const script = name === '0' ? process.main.path : name === 'BASH_SOURCE' ? unit.path : undefined;
    if (script !== undefined) return constant(script);
    if (name === '?') return run.status.value;
    if (name === 'PWD') return run.folder.value;
    return /^[a-z_]\w*$/i.test(name) ? variable(run, name, at) : UNKNOWN;
  },
};
