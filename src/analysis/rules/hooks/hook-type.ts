import { stringAt, treeAt } from '../../../formats/tree';
import type { Rule } from '../rule';
import { eventFactsOf } from './support/table';

export const hookType: Rule = {
  id: 'hook-type',
  *check(file) {
    for (const hook of file.hooks) {
      const span = treeAt(hook.handler, 'type');
      const type = stringAt(span) ?? '';
      if (!span || !eventFactsOf(file, hook)?.unsupportedHandlers?.includes(type)) continue;
      const message = `${file.host.title} cannot run a hook of type "${type}" on ${hook.event.key}. Use a command.`;
      yield { severity: 'error', stops: true, span, hooks: [hook], message };
    }
  },
};
