import { newScope, type Call } from '../context';
import type { Interpreter } from '../interpreter';
import { inlineProgram, parseJson, print, readInput } from '../process';
import { HOLE } from '../summary';
import { transcriptIn } from '../transcript';
import { agreed, constant, derived, each, exactText, textOf, toJson, UNKNOWN, type Value } from '../value';
import { lowerJq } from './jq';
import { siteOf } from './programs';
import { SUCCESS, SUCCESS_OR_FAILURE } from './status';

const JQ_VALUED = /^--(arg|argjson|slurpfile|rawfile|indent)$/;

export function jq(run: Interpreter, call: Call): Value {
  const scope = newScope();
  const [operands, options] = [[] as Value[], [] as string[]];
  for (const args = [...call.args]; args.length > 0;) {
    const arg = args.shift() ?? UNKNOWN;
    const text = exactText(arg) ?? '';
    if (JQ_VALUED.test(text)) {
      const [name, value = UNKNOWN] = args.splice(0, text === '--indent' ? 1 : 2);
      const given =
        text === '--arg'
          ? value.map((atom) => (atom.kind === 'literal' ? atom : (derived([atom])[0] ?? atom)))
          : parseJson(run, value, call.at);
      scope.cells.set(`$${exactText(name) ?? ''}`, { value: given });
    } else if (/^-[-a-zA-Z]+$/.test(text)) options.push(text);
    else operands.push(arg);
  }
  const has = (letters: string, long: string): boolean =>
    options.some((option) => new RegExp(`^(-[a-zA-Z]*[${letters}]|--(${long}))`).test(option));
  const [program = constant('.'), file] = operands;
  const readsStdin = !has('n', 'null-input') && (!file || exactText(file) === '/dev/stdin');
  const input = readsStdin ? readInput(run, call.at) : (transcriptIn(file ?? []) ?? UNKNOWN);
  const text = agreed(program.map(textOf)) ?? HOLE;
  // A filter with a part that is filled in at run time may read any field.
  const code =
    has('f', 'from-file') || text.replace(/"[^"]*"/g, '').includes(HOLE) || call.isOpen
      ? undefined
      : lowerJq(text);
  const isPlain = !has('Rs', 'raw-input|slurp');
  if (!code || !isPlain) run.release([input], call.at);
  scope.cells.set('.', { value: isPlain ? parseJson(run, input, call.at) : UNKNOWN });
  const { unit } = inlineProgram(run, text, siteOf(program) ?? call.at, {
    ...run.languages.shell,
    lower: () => ({}),
    valueOf: () => UNKNOWN,
  });
  const result = code ? run.within({ unit, scope }, () => run.evaluate(code)) : UNKNOWN;
  const isRaw = has('rj', 'raw-output|join-output');
  print(
    run,
    'stdout',
    each(result, (atom) =>
      atom.kind === 'unknown' || (atom.kind === 'literal' && (isRaw || atom.value === ''))
        ? [atom]
        : toJson([atom]),
    ),
    call.at,
  );
  return has('e', 'exit-status') || (!input.some(({ kind }) => kind === 'input') && readsStdin) || file
    ? SUCCESS_OR_FAILURE
    : SUCCESS;
}
