import type { Rule } from '../rule';
import { commandSpan, eventFactsOf } from './support/table';

export const outputUnread: Rule = {
  id: 'output-unread',
  *check(file) {
    for (const hook of file.hooks) {
      const [launch, ...others] = hook.launches;
      const event = eventFactsOf(file, hook);
      if (!event || launch?.program !== 'echo' || launch.captured || others.length > 0) continue;
      const text = launch.args[0]?.value;
      if (!text || !/^\s*[^\s{-]/.test(text)) continue;
      const { title, hookFacts } = file.host;
      const start = hookFacts.discardedStart;
      if (event.readsOutput && !(start && text.trimStart().startsWith(start))) continue;
      yield {
        severity: 'warning',
        span: commandSpan(hook),
        hooks: [hook],
        message: event.readsOutput
          ? `${title} takes text that starts with ${start ?? ''} for broken JSON, and discards it. Start it another way.`
          : `This hook only prints text, and on ${hook.event.key} ${title} does not pass plain text to the model. ${hookFacts.answerAdvice}`,
      };
    }
  },
};
