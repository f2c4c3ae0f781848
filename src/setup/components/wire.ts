import { isDeepStrictEqual } from 'node:util';
import { plainValue, type TreePath } from '../../formats/tree';
import type { HookFormat } from '../../hosts/hook-format';
import type { Host } from '../../hosts/host';
import { refToHook } from '../../hosts/placeholder';
import { filesThatSet, ownSwitch } from '../../hosts/switches';
import { asFields, type Fields } from '../../platform/unknown';
import { GIT_HOOK, RUNNER, type Component } from './catalogue';
import type { SetupContext } from './context';
import type { Draft } from './draft';
import { isEntryEdited, isNested } from './entries';
import { wireGitHook } from './git-hook/wire';
import { ownHandlers, sharedTriggers, withScripts } from './handlers';
import type { HostSettings, PlacedEntry } from './host-settings';
import { inspect } from './inspect';
import type { LockedComponent } from './lock';
import { mergeFields, type Versions } from './merge';
import { templateOf } from './template';

/** Brings a hook's entries up to date and adds those that are gone, keeping what the user changed in them. */
export function wire(draft: Draft, component: Component, locked: LockedComponent): void {
  if (component === GIT_HOOK) return wireGitHook(draft);
  if (component.triggers.length === 0) return;
  for (const settings of draft.settings) {
    const before = settings.entriesOf(component).map(handlerOf);
    const installed = settings.handlersWired(component, locked);
    const entries = settings.entriesOf(component).filter(({ isOwn }) => isOwn);
    for (const entry of entries.toReversed()) {
      // A merge in git can leave an entry twice.
      const isRepeat = entries.find((other) => isSame(settings.host.hookFormat, other, entry)) !== entry;
      if (isRepeat) settings.remove([entry]);
      else updateEntry(draft.context, settings, component, entry, installed);
    }
    addEntries(settings, component);
    const after = settings.entriesOf(component);
    if (!isDeepStrictEqual(before, after.map(handlerOf))) draft.note(settings.host.wiring.approval);
    if (after.some(({ shared }) => shared)) addRunner(draft);
  }
  locked.wiring = templateOf(draft.context, component).version;
}

function updateEntry(
  context: SetupContext,
  settings: HostSettings,
  component: Component,
  entry: PlacedEntry,
  installed: Record<string, Fields>,
): void {
  const { host } = settings;
  const { event, shared } = entry;
  const [base, next] = [installed[event], settings.shippedHandlers(component)[event]];
  if (!base || isDeepStrictEqual(base, next)) return;
  const wouldJoin = !shared && sharedTriggers(host).has(event);
  // What the user has set for one script must not come to hold for others, so such an entry stays apart.
  if (isEntryEdited(host, entry.hook, installed) || (wouldJoin && isSwitchedOff(context, host, entry))) {
    const shipped = shared ? next : ownHandlers(host, component, isNested(context))[event];
    if (shipped) mergeEntry(host, entry, base, shipped);
  } else if (!next || (wouldJoin && settings.sharedEntry(event))) settings.remove([entry]);
  else settings.replace(entry, next);
}

/** Key by key, in the handler and in the entry around it. */
function mergeEntry(host: Host, entry: PlacedEntry, from: Fields, to: Fields): void {
  const { file, path, hook, shared = [] } = entry;
  const format = host.hookFormat;
  const build = (handler: Fields): ReturnType<HookFormat['build']> =>
    format.build(withScripts(handler, host, shared));
  const [base, shipped] = [build(from), build(to)];
  const merge = (at: TreePath, versions: Versions<Fields>): void => {
    const merged = mergeFields(versions);
    if (!isDeepStrictEqual(merged, versions.live)) file.editor.set(at, merged);
  };
  const own = format.removalPath(file.editor.root, path);
  if (own.length < path.length)
    merge(own, { base: base.entry, live: format.entryOf(hook), shipped: shipped.entry });
  merge(path, { base: base.handler, live: handlerOf(entry), shipped: shipped.handler });
}

function addEntries(settings: HostSettings, component: Component): void {
  const wired = settings.entriesOf(component).map(({ event }) => event);
  for (const [event, handler] of Object.entries(settings.shippedHandlers(component))) {
    if (wired.includes(event)) continue;
    const entry = settings.sharedEntry(event);
    if (entry?.shared?.length) settings.setScripts(entry, [...entry.shared, component.id]);
    else settings.add(event, settings.host.hookFormat.build(handler).entry);
  }
}

/** An install by an earlier release has none, and may get its first shared entry from any command. */
function addRunner(draft: Draft): void {
  const { path, file, template, locked, isEdited } = inspect(draft.context, draft.lock, RUNNER);
  if (locked || isEdited) return;
  if (!file) draft.write(path, template.text, `version ${template.version}`);
  draft.lockAt(RUNNER, template);
}

function isSwitchedOff(context: SetupContext, host: Host, { file, hook }: PlacedEntry): boolean {
  const item = refToHook({ source: context.disk.readText(file.path), scope: 'project' }, hook);
  const own = ownSwitch(host.survey(context), item);
  return own !== undefined && filesThatSet(own).length > 0;
}

/** Tackle's own entries for a component that the user has changed. */
export function editedEntries(
  settings: HostSettings,
  component: Component,
  locked: LockedComponent | undefined,
): PlacedEntry[] {
  if (component.triggers.length === 0) return [];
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
