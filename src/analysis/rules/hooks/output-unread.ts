import { eventOf } from '../../inventory/item';
import type { Hook, InventoryFile } from '../../inventory/model';
import type { Rule } from '../rule';
import { commandSpan, eventFactsOf } from './support/table';

export const outputUnread: Rule = {
  id: 'output-unread',
  *check(file) {
    for (const hook of file.hooks) {
      const [launch, ...others] = hook.launches;
      if (!eventFactsOf(file, hook) || launch?.program !== 'echo' || launch.captured || others.length > 0)
        continue;
      const text = launch.args[0]?.value?.trim() ?? '';
      const isAnswer = text.startsWith('{') && launch.args.length === 1;
      const message = isAnswer ? lostAnswer(file, hook, text) : lostText(file, hook, text);
      if (message) yield { severity: 'warning', span: commandSpan(hook), hooks: [hook], message };
    }
  },
};

function lostText(file: InventoryFile, hook: Hook, text: string): string | undefined {
  if (!/^[^{-]/.test(text)) return undefined;
  const { title, hookFacts } = file.host;
  const start = hookFacts.discardedStart;
  if (!eventFactsOf(file, hook)?.readsOutput)
    return `This hook only prints text, and on ${hook.event.key} ${title} does not pass plain text to the model. ${hookFacts.answerAdvice}`;
  return start && text.startsWith(start)
    ? `${title} takes text that starts with ${start} for broken JSON, and discards it. Start it another way.`
    : undefined;
}

function lostAnswer(file: InventoryFile, hook: Hook, stdout: string): string | undefined {
  const { simulator, hookFacts } = file.host;
  // Shells differ over backslashes, and hook-cannot-block tells of the rest.
  const isForeign = eventFactsOf(file, hook)?.blocks && hookFacts.foreignAnswer?.pattern.test(stdout);
  if (!simulator || stdout.includes('\\') || isForeign) return undefined;
  const { outcome, verdict } = simulator.judge(
    eventOf({ file, hook }),
    {},
    { exitCode: 0, stdout, stderr: '' },
  );
  return outcome === 'ignore' ? verdict : undefined;
}
