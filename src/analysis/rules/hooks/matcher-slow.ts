import type { Rule } from '../rule';
import { matchersIn } from './support/table';

/** Each one takes a whole time limit to find. */
const MAX_FINDINGS = 5;

export const matcherSlow: Rule = {
  id: 'matcher-slow',
  *check(file) {
    let found = 0;
    for (const { matcher, event, eventName, hooks } of matchersIn(file)) {
      const read = file.host.hookFacts.readMatcher(matcher.text, eventName);
      if (!event.matcher || read.kind !== 'pattern' || !read.isSlow()) continue;
      const message = `This pattern backtracks: on a long ${event.matcher.subject} it can stall ${file.host.title}. Take out the repetition within a repetition.`;
      yield { severity: 'warning', span: matcher.span, hooks, message };
      if (++found === MAX_FINDINGS) return;
    }
  },
};
