import type { Rule } from '../rule';
import { commandSpan, eventFactsOf } from './support/table';

export const outputUnread: Rule = {
  id: 'output-unread',
  *check(file) {
    for (const hook of file.hooks) {
      const [launch, ...others] = hook.launches;
      const event = eventFactsOf(file, hook);
      if (!event || event.readsOutput || launch?.program !== 'echo' || launch.captured || others.length > 0)
        continue;
      const text = launch.args[0]?.value;
      if (!text || !/^\s*[^\s{-]/.test(text)) continue;
      yield {
        severity: 'warning',
        span: commandSpan(hook),
        hooks: [hook],
        message: `This hook only prints text, and on ${hook.event.key} ${file.host.title} does not pass plain text to the model. ${file.host.hookFacts.answerAdvice}`,
      };
    }
  },
};
