import { isDeepStrictEqual } from 'node:util';
import { itemsOf, treeAt, type TreePath } from '../../formats/tree';
import { GIT_HOOK, type Component } from './catalogue';
import type { Draft } from './draft';
import { groupFor, isEntryEdited, shippedHandlers, type WiredEntry } from './entries';
import { wireGitHook } from './git-hook/wire';
import type { HostSettings, PlacedEntry } from './host-settings';
import type { LockedComponent } from './lock';
import { mergeFields } from './merge';
import { templateOf } from './template';

/** Brings a hook's entries up to date and adds those that are gone, keeping what the user changed in them. */
export function wire(draft: Draft, component: Component, locked: LockedComponent): void {
  if (component === GIT_HOOK) return wireGitHook(draft);
  if (component.triggers.length === 0) return;
  for (const settings of draft.settings) {
    const shipped = shippedHandlers(settings.host, component);
    const installed = settings.handlersWired(component, locked);
    const entries = settings.entriesOf(component);
    for (const entry of entries.filter(({ isOwn }) => isOwn).reverse()) {
      const [base, next] = [installed[entry.event], shipped[entry.event]];
      // A merge in git can leave an entry twice.
      const isRepeat = entries.find((other) => isSame(other, entry)) !== entry;
      if (isRepeat || (!next && !isEntryEdited(entry, installed))) unwire([entry]);
      else if (base && next)
        replace(
          entry,
          mergeFields({
            base: groupFor(base).hooks[0],
            live: entry.handler,
            shipped: groupFor(next).hooks[0],
          }),
        );
    }
    for (const [event, handler] of Object.entries(shipped)) {
      if (!entries.some((entry) => entry.event === event))
        settings.home.editor.append(['hooks', event], groupFor(handler));
    }
    if (!isDeepStrictEqual(handlersOf(entries), handlersOf(settings.entriesOf(component))))
      draft.note(settings.host.wiring.approval);
  }
  locked.wiring = templateOf(draft.context, component).version;
}

/** Takes out the entries, last first so that the places of the others hold. */
export function unwire(entries: readonly PlacedEntry[]): void {
  for (const entry of entries.toReversed()) {
    const { editor } = entry.file;
    const groupPath = ['hooks', entry.event, entry.groupIndex];
    const isAlone = itemsOf(treeAt(editor.root, ...groupPath, 'hooks')).length === 1;
    editor.remove(isAlone ? groupPath : handlerPath(entry));
  }
}

/** Tackle's own entries for a component that the user has changed. */
export function editedEntries(
  settings: HostSettings,
  component: Component,
  locked: LockedComponent | undefined,
): PlacedEntry[] {
  const installed = settings.handlersWired(component, locked);
  return settings.entriesOf(component).filter((entry) => entry.isOwn && isEntryEdited(entry, installed));
}

function handlersOf(entries: readonly WiredEntry[]): unknown[] {
  return entries.map(({ handler }) => handler);
}

function replace(entry: PlacedEntry, handler: WiredEntry['handler']): void {
  if (!isDeepStrictEqual(handler, entry.handler)) entry.file.editor.set(handlerPath(entry), handler);
}

function isSame(a: PlacedEntry, b: PlacedEntry): boolean {
  return (
    a.file === b.file && a.event === b.event && isDeepStrictEqual([a.group, a.handler], [b.group, b.handler])
  );
}

function handlerPath({ event, groupIndex, handlerIndex }: WiredEntry): TreePath {
  return ['hooks', event, groupIndex, 'hooks', handlerIndex];
}
