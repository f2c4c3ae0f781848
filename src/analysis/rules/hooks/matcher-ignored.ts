import { removeChild } from '../../../formats/json-edit';
import type { Rule } from '../rule';
import { guess, inJson } from './support/fixes';
import { matchersIn } from './support/table';

export const matcherIgnored: Rule = {
  id: 'matcher-ignored',
  *check(file) {
    for (const { matcher, event, eventName, hooks } of matchersIn(file)) {
      const [entry, tree] = [hooks[0]?.entry, hooks[0]?.nodes.matcher];
      if (event.matcher || !tree || entry?.type !== 'object') continue;
      yield {
        severity: 'warning',
        isSuspect: true,
        span: matcher.span,
        hooks,
        message: `${eventName} takes no matcher in ${file.host.title}, so this hook runs every time. Do the test in the hook itself.`,
        fixes: guess(
          file,
          'Remove the matcher',
          inJson(file, () => removeChild(entry, tree)),
        ),
      };
    }
  },
};
