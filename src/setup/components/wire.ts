import { isDeepStrictEqual } from 'node:util';
import { plainValue } from '../../formats/tree';
import type { HookFormat } from '../../hosts/hook-format';
import { asFields, type Fields } from '../../platform/unknown';
import { GIT_HOOK, type Component } from './catalogue';
import type { Draft } from './draft';
import { isEntryEdited, shippedHandlers } from './entries';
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
    const { host } = settings;
    const { hookFormat: format } = host;
    const shipped = shippedHandlers(host, component);
    const installed = settings.handlersWired(component, locked);
    const entries = settings.entriesOf(component);
    for (const entry of entries.filter(({ isOwn }) => isOwn).reverse()) {
      const [base, next] = [installed[entry.event], shipped[entry.event]];
      // A merge in git can leave an entry twice.
      const isRepeat = entries.find((other) => isSame(format, other, entry)) !== entry;
      if (isRepeat || (!next && !isEntryEdited(host, entry.hook, installed))) settings.remove([entry]);
      else if (base && next) {
        const live = handlerOf(entry);
        const merged = mergeFields({
          base: format.build(base).handler,
          live,
          shipped: format.build(next).handler,
        });
        if (!isDeepStrictEqual(merged, live)) entry.file.editor.set(entry.path, merged);
      }
    }
    for (const [event, handler] of Object.entries(shipped))
      if (!entries.some((entry) => entry.event === event)) settings.add(event, format.build(handler).entry);
    if (!isDeepStrictEqual(entries.map(handlerOf), settings.entriesOf(component).map(handlerOf)))
      draft.note(host.wiring.approval);
  }
  locked.wiring = templateOf(draft.context, component).version;
}

/** Tackle's own entries for a component that the user has changed. */
export function editedEntries(
  settings: HostSettings,
  component: Component,
  locked: LockedComponent | undefined,
): PlacedEntry[] {
  const installed = settings.handlersWired(component, locked);
  return settings
    .entriesOf(component)
    .filter(({ isOwn, hook }) => isOwn && isEntryEdited(settings.host, hook, installed));
}

function handlerOf({ hook }: PlacedEntry): Fields {
  return asFields(plainValue(hook.handler));
}

function isSame(format: HookFormat, a: PlacedEntry, b: PlacedEntry): boolean {
  return (
    a.file === b.file &&
    a.event === b.event &&
    isDeepStrictEqual(format.entryOf(a.hook), format.entryOf(b.hook))
  );
}
