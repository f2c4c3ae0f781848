import type { Rule } from '../rule';
import { matchersIn } from './support/table';

export const matcherSlow: Rule = {
  id: 'matcher-slow',
  *check(file) {
    for (const { matcher, event, hooks } of matchersIn(file)) {
      const read = file.host.hookFacts.readMatcher(matcher.text);
      if (!event.matcher || read.kind !== 'pattern' || !read.isSlow()) continue;
      const message = `This pattern backtracks: on a long ${event.matcher.subject} it can stall ${file.host.title}. Take out the repetition within a repetition.`;
      yield { severity: 'warning', span: matcher.span, hooks, message };
    }
  },
};
