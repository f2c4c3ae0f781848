import { isDeepStrictEqual } from 'node:util';
import { itemsOf, treeAt, type TreePath } from '../base/tree';
import type { Component } from './catalogue';
import type { Draft, HostSettings } from './draft';
import { entriesOf, shippedHandlers, type Entry } from './entries';
import type { LockedComponent } from './lock';
import { mergeFields } from './merge';

export function entriesIn(draft: Draft, { host, editor }: HostSettings, component: Component): Entry[] {
  return entriesOf(draft.context, host, editor.root, component);
}

/** Brings a hook's entries up to date and adds those that are gone, keeping what the user changed in them. */
export function wire(draft: Draft, component: Component, locked: LockedComponent): void {
  if (component.kind !== 'hook') return;
  for (const settings of draft.settings) {
    const { host, editor } = settings;
    const shipped = shippedHandlers(host, component);
    const installed = locked.wiring?.[host.id] ?? shipped;
    const entries = entriesIn(draft, settings, component);
    for (const entry of entries.filter(({ isOwn }) => isOwn).reverse()) {
      const [base, next] = [installed[entry.event], shipped[entry.event]];
      if (base && !next && isDeepStrictEqual(entry.handler, base)) removeEntry(settings, entry);
      const merged = base && next && mergeFields({ base, live: entry.handler, shipped: next });
      if (merged && !isDeepStrictEqual(merged, entry.handler)) editor.set(handlerPath(entry), merged);
    }
    for (const [event, handler] of Object.entries(shipped)) {
      if (!entries.some((entry) => entry.event === event))
        editor.append(['hooks', event], { hooks: [handler] });
    }
    locked.wiring = { ...locked.wiring, [host.id]: shipped };
  }
}

/** Takes out the entries, last first so that the places of the others hold. */
export function unwire(settings: HostSettings, entries: readonly Entry[]): void {
  for (const entry of entries.toReversed()) removeEntry(settings, entry);
}

function removeEntry({ editor }: HostSettings, entry: Entry): void {
  const groupPath = ['hooks', entry.event, entry.groupIndex];
  const isAlone = itemsOf(treeAt(editor.root, ...groupPath, 'hooks')).length === 1;
  editor.remove(isAlone ? groupPath : handlerPath(entry));
}

function handlerPath({ event, groupIndex, handlerIndex }: Entry): TreePath {
  return ['hooks', event, groupIndex, 'hooks', handlerIndex];
}
