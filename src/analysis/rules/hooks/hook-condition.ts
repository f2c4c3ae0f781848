import { removeChild } from '../../../formats/json-edit';
import { excerptOf, effectiveAt } from '../../inventory/hook-table';
import { nearest } from '../nearest';
import type { Rule } from '../rule';
import { guess, inJson, respell } from './support/fixes';
import { eventFactsOf } from './support/table';

export const hookCondition: Rule = {
  id: 'hook-condition',
  *check(file) {
    const { tools } = file.host.hookFacts;
    const never = `${file.host.title} never runs this hook`;
    for (const hook of file.hooks) {
      const { handler } = hook;
      const tree = effectiveAt(file.host.hookFacts, handler, 'if');
      const condition = excerptOf(file.source.text, tree);
      const event = eventFactsOf(file, hook);
      if (handler.type !== 'object' || !tree || !condition?.text || !event) continue;
      const problem = { severity: 'error', stops: true, span: condition.span, hooks: [hook] } as const;
      const tool = /^([\w*-]+)(\(.*\))?$/s.exec(condition.text.trim())?.[1];
      const meant = tool && !tools.has(tool) ? nearest(tool, tools.keys()) : undefined;
      if (!event.aboutCall) {
        const message = `${never}: "if" tests a tool call, and ${hook.event.key} has none. Remove it.`;
        yield {
          ...problem,
          message,
          fixes: guess(
            file,
            'Remove "if"',
            inJson(file, () => removeChild(handler, tree)),
          ),
        };
      } else if (!tool || /\) *(\|\|?|&&|,) *[A-Z]\w*\(/.test(condition.text)) {
        const message = `${never}: "if" takes exactly one permission rule, such as Bash(git commit:*). Give each rule a handler of its own.`;
        yield { ...problem, message };
      } else if (meant) {
        const edit = condition.replaceWith(condition.text.replace(tool, meant));
        const message = `${never}: there is no tool "${tool}". Write "${meant}".`;
        yield { ...problem, message, fixes: respell(file, tool, meant, edit) };
      }
    }
  },
};
