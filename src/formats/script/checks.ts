// The programs whose job is to find problems: linters, type checkers and tests.
import type { Interpreter } from './interpreter';
import { HOLE, type Check, type Site } from './summary';
import { textOf, type Value } from './value';

const RUNNER =
  /^(\S*\/)?((npx|bunx|uvx|(uv|poetry) run|(npm|pnpm|yarn|bundle) exec|(pnpm|yarn)(?= (-\S+ )*(tsc|eslint|biome|vitest|jest))|(python[\d.]*|\ua66e) -m) (-\S+ )*)?/;
/** These say that they have found something by exiting with 1. */
const EXITS_WITH_ONE =
  /^(eslint|oxlint|biome (check|lint)|prettier .*(--check|-c)\b|ruff (check|format .*--check)|flake8|mypy|pyright|pytest|jest|vitest|shellcheck|go (vet|test)|golangci-lint|rubocop|node --check|py_compile|rspec|black .*--check|(npm|pnpm|yarn|bun) (-\S+ )*(run )?(-\S+ )*(test|lint)\b)/;
const EXITS_OTHERWISE =
  /^((vue-)?tsc .*--noEmit|pylint|phpstan|cargo (check|clippy|test)|(dart|flutter) analyze|(npm|pnpm|yarn|bun) (-\S+ )*(run )?(-\S+ )*(type-?)?check\b|(swift|kt|style|markdown|yam|hado|tf|action)l?lint\b|php -l|phpunit|phpcs|bandit|terraform validate|(make|just|deno|dotnet|swift|mix|mvnw?|gradlew?) (tests?|lint|check)\b|(npm|pnpm|yarn|bun|make|just) (run )?(validate|verify)\b|[\w-]*(lint|validat))/;
/** A build is a check where the script takes its output. */
const BUILDS =
  /^((vue-)?tsc\b|xcodebuild|(go|cargo|dotnet|swift|mix|mvnw?|gradlew?|(npm|pnpm|yarn|bun)( run)?) (-\S+ )*\S*(build|compile))/;
const THROWS = /\b(exec(File)?Sync|check_(call|output))\(|check=True/;
/** A longer block may fail for many reasons. */
const MAX_GUARDED = 400;
const REPAIRS = /[ :](-{0,2}fix|--write|--apply|--auto-?correct|-[aA])\b/;

/** What a condition asks that reads the exit code or the output of such a program. */
export const VERDICT = '$!';
const FINDINGS: Value = [{ kind: 'unknown', read: VERDICT }];

/** Notes a command line that runs such a program, and gives its exit code. */
export function noteCheck(run: Interpreter, line: string, at: Site, isCaptured = false): Value | undefined {
  const own = line.replace(RUNNER, '');
  const sink = run.context.output[/^(cargo|go vet|node|py_compile) /.test(own) ? 'stderr' : 'stdout'];
  const output = isCaptured || typeof sink !== 'string' ? 'captured' : sink;
  const exitsWithOne = EXITS_WITH_ONE.test(own);
  if (!exitsWithOne && !EXITS_OTHERWISE.test(own) && !(output === 'captured' && BUILDS.test(own)))
    return undefined;
  // One that repairs is run for its effect, unless the script takes what it has left.
  if (REPAIRS.test(own) && !isCaptured) return undefined;
  const program = own.split(' ', 1).join();
  if (output !== 'elsewhere') run.record.checks.push({ program, at, output });
  run.ask(VERDICT);
  const failure = { program, at, read: VERDICT };
  return [
    { kind: 'literal', value: 0 },
    exitsWithOne ? { kind: 'literal', value: 1, ...failure } : { kind: 'unknown', ...failure },
  ];
}

/** What a library gives for such a program that has ended. `key` holds the exit code. */
export function finished(status: Value, key: string, at: Site): Value {
  const fields = Object.entries({ [key]: status, stdout: FINDINGS, stderr: FINDINGS });
  return [
    { kind: 'object', at, isOpen: false, fields: new Map(fields.map(([name, value]) => [name, { value }])) },
  ];
}

/** Whether a `try` is there to catch the verdict of such a program, rather than a mishap. */
export function guardsCheck(checks: readonly Check[], { script, code }: Site): boolean {
  return (
    code.text.length < MAX_GUARDED &&
    checks.some(
      ({ at }) => at.script === script && code.text.includes(at.code.text) && THROWS.test(at.code.text),
    )
  );
}

/** The command line that a library's function is given, as a text or as a list of words. */
export function commandLineOf(args: readonly Value[]): string {
  return args
    .flatMap((arg) => (arg[0]?.kind === 'list' ? arg[0].items : [arg]))
    .map((value) => value.map(textOf).reduce(commonStart, value[0] ? textOf(value[0]) : HOLE))
    .join(' ');
}

function commonStart(a: string, b: string): string {
  if (a === b) return a;
  let length = 0;
  while (a[length] === b[length]) length++;
  return a.slice(0, length) + HOLE;
}
