import { itemsOf, treeAt, type Member } from '../../../formats/tree';
import type { HookFacts } from '../../../hosts/hook-facts';
import { nearest } from '../nearest';
import type { Rule } from '../rule';
import { adviceFor, MAX_MERGES, respellKey } from './support/fixes';
import { hooksBy, mayHoldGuard, rootOf, totalLoss } from './support/table';

export const hookEvent: Rule = {
  id: 'hook-event',
  *check(file) {
    const { hookFacts, title } = file.host;
    const table = treeAt(rootOf(file), 'hooks');
    let fixable = MAX_MERGES;
    for (const [event, hooks] of hooksBy(file, (hook) => hook.event)) {
      const { key, keySpan: span } = event;
      if (hookFacts.events.has(key)) continue;
      const meant = nearest(key, hookFacts.events.keys()) ?? hookFacts.eventsByOtherName.get(key);
      const advice = meant ? ` ${adviceFor(table, meant)}` : '';
      const fixes = meant && fixable-- > 0 ? respellKey(file, table, event, meant) : [];
      if (dropsFile(hookFacts, event)) {
        const { loss, hooks: lost } = totalLoss(file);
        const message = `${loss}: "${key}" is no event, but holds hooks. Put them in a list right under an event.${advice}`;
        yield { severity: 'error', stops: true, span, hooks: lost, message, fixes };
      } else if (meant) {
        const message = `Unknown event "${key}", so ${title} never runs these hooks.${advice}`;
        yield { severity: 'error', stops: true, span, hooks, message, fixes };
      } else {
        const message = `Unknown event "${key}" in ${title} ${hookFacts.version}. Unless yours is newer, these hooks never run.`;
        yield { severity: 'warning', isSuspect: true, span, hooks, message };
      }
    }
  },
};

/** A list under an unknown name passes as the hooks of a newer event. */
function dropsFile(facts: HookFacts, { key, value }: Member): boolean {
  return mayHoldGuard(facts, key, value, itemsOf(value).length > 0);
}
