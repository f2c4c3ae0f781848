import type { Rule } from '../rule';
import { commandSpan, eventFactsOf, hooksBy } from './support/table';

const MAX_EVENTS_OF_A_PAIR = 2;

export const worktreeLogger: Rule = {
  id: 'worktree-logger',
  *check(file) {
    const byCommand = hooksBy(file, ({ command }) => command);
    for (const hooks of hooksBy(file, ({ event }) => event).values()) {
      const [first] = hooks;
      const takesOver = first && eventFactsOf(file, first)?.takesOver;
      if (!takesOver) continue;
      const areSilent = hooks.every(
        ({ launches }) => launches.length > 0 && launches.every(({ captured }) => captured),
      );
      // One script may both create and remove worktrees; one on more events than that is a logger.
      const areLoggers = hooks.every(
        ({ command, line }) => line && (byCommand.get(command)?.length ?? 0) > MAX_EVENTS_OF_A_PAIR,
      );
      if (!areSilent && !areLoggers) continue;
      const fault = areSilent
        ? 'This one prints nothing'
        : 'This one also serves other events, as a logger does';
      const message = `A hook on ${first.event.key} takes over ${takesOver.work} from ${file.host.title}, which fails unless the hook prints ${takesOver.answer}. ${fault}: take it off this event.`;
      yield {
        severity: areSilent ? 'error' : 'warning',
        isSuspect: true,
        span: commandSpan(first),
        hooks,
        message,
      };
    }
  },
};
