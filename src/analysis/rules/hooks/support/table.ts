// Ways to walk a file's hooks that several rules share.
import type { Excerpt } from '../../../../formats/shell/excerpt';
import { itemsOf, membersOf, plainValue, stringAt, type Tree } from '../../../../formats/tree';
import type { EventFacts, HookFacts } from '../../../../hosts/hook-facts';
import { grouped } from '../../../../platform/grouped';
import type { Span } from '../../../../platform/text';
import { commandOf, excerptOf, effectiveAt } from '../../../inventory/hook-table';
import { eventOf } from '../../../inventory/item';
import type { Hook, InventoryFile } from '../../../inventory/model';
import type { Problem } from '../../rule';

export function rootOf(file: InventoryFile): Tree | undefined {
  return file.kind === 'settings' ? file.root : file.frontmatter.root;
}

export function eventFactsOf(file: InventoryFile, hook: Hook): EventFacts | undefined {
  return file.host.hookFacts.events.get(eventOf({ file, hook }));
}

export function hooksBy<Key>(file: InventoryFile, keyOf: (hook: Hook) => Key): Map<Key, Hook[]> {
  return grouped(file.hooks, (hook) => [keyOf(hook)]);
}

export interface MatcherUse {
  readonly matcher: Excerpt;
  readonly eventName: string;
  readonly event: EventFacts;
  readonly hooks: readonly Hook[];
}

/** The matchers under known events that narrow anything down. */
export function matchersIn(file: InventoryFile): MatcherUse[] {
  return [...hooksBy(file, ({ nodes }) => nodes.matcher)].flatMap(([node, hooks]) => {
    const [first] = hooks;
    const matcher = excerptOf(file.source.text, node);
    const event = first && eventFactsOf(file, first);
    if (!matcher?.text || !event) return [];
    const kind = event.matcher && file.host.hookFacts.readMatcher(matcher.text, first.event.key).kind;
    if ((matcher.text === '*' && kind !== 'invalid') || (matcher.text === '.*' && kind !== 'word')) return [];
    return [{ matcher, eventName: first.event.key, event, hooks }];
  });
}

export function runsInBackground(file: InventoryFile, hook: Hook): boolean {
  const isSet = (key: string): boolean =>
    plainValue(effectiveAt(file.host.hookFacts, hook.handler, key)) === true;
  return ['async', 'asyncRewake'].some(isSet) && !eventFactsOf(file, hook)?.alwaysWaits;
}

export function commandSpan(hook: Hook): Span {
  return commandOf(hook, hook.shell) ?? hook.handler;
}

/** Whether other people get this file too. */
export function isShared({ place }: InventoryFile): boolean {
  return place.scope === 'project' || place.scope === 'plugin';
}

export function isManifest({ place }: InventoryFile): boolean {
  return place.format?.isManifest === true;
}

/** What a fault costs that the host does not pass over, and the hooks that it concerns. */
export function totalLoss(file: InventoryFile): { loss: string } & Pick<Problem, 'hooks'> {
  const { title } = file.host;
  if (file.kind === 'skill') return { loss: `${title} drops all of this skill's hooks`, hooks: file.hooks };
  if (file.kind === 'agent') return { loss: `${title} drops this whole agent` };
  if (file.place.format?.isVital) return { loss: `${title} refuses to start with this file` };
  return {
    loss: `${title} drops this whole file, so all its ${file.place.format?.holds ?? 'hooks'} are off`,
  };
}

/**
 * Whether stray data may hold hooks of a strict event: under its name, or under no event's name.
 * The host would rather drop a file than run without a guard that someone meant to have.
 */
export function mayHoldGuard(facts: HookFacts, key: string, value: Tree, underEvent = false): boolean {
  if (facts.malformedCosts !== 'strict') return false;
  const event = facts.events.get(key);
  if (event?.strict) return itemsOf(value).length + membersOf(value).length > 0;
  const isUnderEvent = underEvent || event !== undefined;
  if (!isUnderEvent && key === 'hooks' && itemsOf(value).some((item) => stringAt(item, 'type'))) return true;
  return [value, ...itemsOf(value)]
    .flatMap(membersOf)
    .some((member) => mayHoldGuard(facts, member.key, member.value, isUnderEvent));
}
