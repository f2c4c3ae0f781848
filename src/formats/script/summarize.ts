import type { Source } from '../../platform/text';
import type { Excerpt } from '../shell/excerpt';
import { apply, literal } from './code';
import { newScope, type ScriptSetting } from './context';
import { TooLarge } from './flow';
import { Interpreter } from './interpreter';
import { javascript } from './javascript/library';
import { include, inlineProgram, newProcess, subshell, type Program } from './process';
import { python } from './python/library';
import { Recorder } from './recorder';
import { shell } from './shell/library';
import type { ScriptSummary } from './summary';
import { INPUT, UNKNOWN } from './value';

/** What a command would do with JSON on its standard input. With `words`, it is started with no shell. */
export function summarize(
  command: { source: Source; code: Excerpt; words?: readonly (string | undefined)[] },
  setting: ScriptSetting,
): ScriptSummary {
  const run = new Interpreter(setting, { shell, python, javascript });
  try {
    const program = programOf(run, command);
    const scope = newScope();
    scope.cells.set('@', { value: UNKNOWN });
    const status = subshell(run, () => include(run, program, scope), {
      process: newProcess(program.unit, UNKNOWN),
      stdin: { value: INPUT },
      output: { stdout: 'stdout', stderr: 'stderr' },
    });
    return run.record.summary(status, run.flow.printed);
  } catch (error) {
    if (!(error instanceof TooLarge || error instanceof RangeError)) throw error;
    const record = new Recorder();
    record.unknowns.push({ kind: 'limit', at: command });
    return record.summary(UNKNOWN, 0n);
  }
}

function programOf(run: Interpreter, { source, code, words }: Parameters<typeof summarize>[0]): Program {
  if (!words) return inlineProgram(run, code.text, { source, code }, shell);
  const whole = { start: 0, end: code.text.length };
  const args = words.map((word) => (word === undefined ? apply(whole, 'opaque') : literal(whole, word)));
  return {
    unit: { source, code, language: shell, sites: new Map() },
    lowered: { code: apply(whole, 'command', ...args) },
  };
}
