// Branches, loops, handlers and redirections.
import { guardsCheck, VERDICT } from './checks';
import type { Code, CodeOf, Target } from './code';
import type { Sink } from './context';
import type { Junction } from './flow';
import type { Interpreter } from './interpreter';
import type { Branch } from './summary';
import { agreed, constant, isTruthy, readOf, UNKNOWN, type Value } from './value';

/** What a condition asks that compares sizes. It is about more than a variable, which only gives the limit. */
export const MEASURE = '$<';

export function leave(run: Interpreter, junction: Junction | undefined, value: Value): Value {
  run.mayHaveLeft ||= run.context.isConditional === true;
  if (junction) run.flow.jump(junction, value);
  return value;
}

export function branch(run: Interpreter, { test, yes, no }: CodeOf<'if'>): Value {
  const [outer, asked] = [run.asked, new Set<string>()];
  const firstCheck = run.record.checks.length;
  run.asked = asked;
  const truth = agreed(run.evaluate(test).map(isTruthy));
  run.asked = outer;
  for (const read of asked) {
    run.record.tested.add(read);
    run.ask(read);
  }
  if (truth !== undefined) {
    run.skippedBranches++;
    return run.evaluate(truth ? yes : no);
  }
  const { record } = run;
  const { mark } = record;
  const goesOn: boolean[] = [];
  const arm = (code: Code) => (): Value => {
    const value = run.evaluate(code);
    goesOn.push(run.flow.isLive);
    return value;
  };
  const value = gated(run, firstCheck, () => run.either(arm(yes), arm(no)));
  const condition = {
    dependsOn: subjectOf(run, asked),
    test: run.siteOf(test),
    isIsolated: !run.context.isTested,
  };
  record.branch(mark, condition, goesOn.includes(false));
  return value;
}

function subjectOf({ setting }: Interpreter, asked: ReadonlySet<string>): Branch['dependsOn'] {
  if (asked.has(VERDICT)) return 'check';
  if ([...asked].some((read) => !read.startsWith('$') || setting.inputVariables?.has(read.slice(1))))
    return 'input';
  return asked.size > 0 && !asked.has(MEASURE) ? 'setting' : 'other';
}

export function logical(run: Interpreter, { kind, left, right }: CodeOf<'and' | 'or'>): Value {
  const firstCheck = run.record.checks.length;
  const first = run.evaluate(left);
  const stopsAt = kind === 'or';
  const truth = agreed(first.map(isTruthy));
  const isBlank = right.kind === 'literal' && (right.value === '' || right.value === '{}');
  if (stopsAt && !isBlank) for (const atom of first) run.record.defaulted.add(readOf(atom) ?? '');
  if (truth !== undefined) {
    run.skippedBranches++;
    return truth === stopsAt ? first : run.evaluate(right);
  }
  // `a && a.b` is `a.b`, or else nothing that can be read.
  const kept = stopsAt ? first.filter((atom) => isTruthy(atom) !== false) : constant(false);
  return gated(run, firstCheck, () =>
    run.either(
      () => kept,
      () => run.evaluate(right),
    ),
  );
}

/** Follows what depends on a condition. The checks in that condition are gates if this is work, and no further check. */
function gated({ record }: Interpreter, firstCheck: number, follow: () => Value): Value {
  const [{ length }, effects] = [record.checks, record.effects];
  const value = follow();
  if (record.effects > effects && record.checks.length === length)
    record.checks.push(...record.checks.splice(firstCheck).map((check) => ({ ...check, isGate: true })));
  return value;
}

export function loop(run: Interpreter, body: Code): Value {
  const pass = (): Value =>
    run.within({ isConditional: true }, () =>
      run.flow.meet([(onBreak) => run.within({ onBreak }, () => run.evaluate(body)), () => []]),
    );
  const skipped = run.skippedBranches;
  pass();
  // What the first pass has changed may open a branch that it left out.
  if (run.skippedBranches > skipped) pass();
  return constant(0);
}

export function attempt(run: Interpreter, { body, handlers, last, catchesExit }: CodeOf<'try'>): Value {
  const { flow } = run;
  const guarded = (end: Junction): Value => {
    const { length } = run.record.checks;
    flow.meet([
      (onThrow) => {
        flow.fork(onThrow, UNKNOWN);
        const value = run.within({ onThrow, catchesExit: catchesExit ?? run.context.catchesExit }, () =>
          run.evaluate(body),
        );
        flow.jump(end, value);
        return value;
      },
    ]);
    const checks = run.record.checks.slice(length);
    const isVerdict = checks.length > 0 && guardsCheck(checks, run.siteOf(body));
    const handle = (handler: Code) => (): Value => {
      const takesVerdict =
        isVerdict && (handlers.length === 1 || run.siteOf(handler).code.text.includes('CalledProcessError'));
      return run.within(takesVerdict ? {} : { isRecovery: true }, () => run.evaluate(handler));
    };
    return run.either(...handlers.map(handle));
  };
  const value = flow.meet([
    (end) => {
      // The last block also runs on the way out of a path that leaves.
      if (last)
        run.maybe(() => {
          run.evaluate(last);
          flow.isLive = false;
          return [];
        });
      return handlers.length > 0 ? guarded(end) : run.evaluate(body);
    },
  ]);
  if (last) run.evaluate(last);
  return value;
}

export function redirect(run: Interpreter, { body, stdin, stdout, stderr }: CodeOf<'redirect'>): Value {
  const { output } = run.context;
  const sinkOf = (target: Target): Sink =>
    target === 'stdout' || target === 'stderr' ? output[target] : 'elsewhere';
  const redirected = { stdout: sinkOf(stdout), stderr: sinkOf(stderr) };
  if (stdout === 'file' || stderr === 'file') run.record.effects++;
  const input = stdin ? { value: run.evaluate(stdin) } : run.context.stdin;
  if (body) return run.within({ stdin: input, output: redirected }, () => run.evaluate(body));
  Object.assign(output, redirected);
  return constant(0);
}
