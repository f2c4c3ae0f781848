import type { Rule } from '../rule';
import { asIntended, expectedArgument, expectedVariables } from './support/expected-input';
import { scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';

const ON_STDIN = 'The event comes as JSON on standard input.';

/** `{{tool_input.command}}` in a word, or a word such as `{file}`. */
const TEMPLATE =
  /\{\{\s*(?=\w)[\w.]*(file|path|tool|command|prompt|input|session|message|reason|result|response|output)[\w.]*\s*\}\}|^\{(file|path|tool|command|prompt)[\w.]*\}$/i;
/** To these, braces mean something. */
const TAKES_BRACES = /^(jq|yq|sed|awk|e?grep|rg|perl|xargs|parallel|fd)$/;

export const inputUnread: Rule = {
  id: 'input-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const { summary } = script;
  const { title, hookFacts } = script.file.host;
  for (const at of summary.emptyReads) {
    const message =
      'Standard input has been used up by now, so this reads nothing. Read it once into a variable, and take each field from there.';
    yield { at, message, topic: 'empty' };
  }
  for (const at of asIntended(script).summary.questions) {
    const message = `No one can answer this question: a hook's standard input holds the event, and is no terminal.`;
    yield { at, message, topic: 'question' };
  }
  yield* templatesIn(script);
  const argument = expectedArgument(script);
  if (argument) {
    const message = `This script expects an argument, but the hook's command gives none, and ${title} adds none. ${ON_STDIN}`;
    yield { at: argument.at, message };
  }
  // Of the common names, variable-unset tells.
  if (summary.variables.some(({ name }) => hookFacts.variables.onlyInInput.has(name))) return;
  for (const { name, at } of expectedVariables(script)) {
    const message = `This script expects the event in ${name}, which ${title} does not set. ${ON_STDIN}`;
    yield { at, message, topic: 'variable' };
  }
}

function templatesIn({ file, hook, summary }: HookScript): ScriptFault[] {
  const words = hook.launches.flatMap(({ program = '', args }) => (TAKES_BRACES.test(program) ? [] : args));
  return words.flatMap(({ value = '', source }) => {
    const [template] = TEMPLATE.exec(value) ?? [];
    // In code that reads the input, it is likely to be the code's own.
    if (!template || (summary.readsInput && template !== value)) return [];
    const message = `Nothing fills in ${template}: ${file.host.title} passes these very characters to the hook. ${ON_STDIN}`;
    return { span: (source.find(template) ?? source).span, message, topic: 'template' };
  });
}
