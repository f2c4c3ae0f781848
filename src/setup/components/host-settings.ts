import { join } from 'node:path';
import { parseJson } from '../../formats/json';
import {
  hiddenIn,
  plainValue,
  treesIn,
  type Member,
  stringAt,
  treeAt,
  type Tree,
  type TreePath,
} from '../../formats/tree';
import type { Host } from '../../hosts/host';
import { HOOKS_FOLDER } from '../../platform/layout';
import { asFields, type Fields } from '../../platform/unknown';
import { RUNNER, type Component } from './catalogue';
import type { SetupContext } from './context';
import { entriesOf, isNested, type WiredEntry } from './entries';
import { shippedHandlers, withScripts } from './handlers';
import { installedHandlers } from './history';
import { addKeepingPlaces, removeKeepingPlaces } from './hook-list';
import type { FoundEmpty, Lock, LockedComponent } from './lock';
import { SettingsEditor } from './settings-editor';
import { parseOrRefuse, readOrRefuse, refusalAt } from './strict-read';

export interface EditableSettings {
  readonly path: string;
  readonly editor: SettingsEditor;
}

export interface PlacedEntry extends WiredEntry {
  readonly file: EditableSettings;
  readonly path: TreePath;
}

/** The file that an install writes a host's entries to. */
export function settingsFileOf({ wiring: { settingsFiles } }: Host, { local }: Pick<Lock, 'local'>): string {
  return (local && settingsFiles[1]) || settingsFiles[0];
}

/** One host's settings in a project: the install's file and, for a shared install, each other that mentions Tackle. */
export class HostSettings {
  readonly main: EditableSettings;
  readonly files: readonly EditableSettings[];
  /** Where new entries go: with Tackle's others, if the user has moved those out of the main file. */
  readonly home: EditableSettings;

  constructor(
    private readonly context: SetupContext,
    readonly host: Host,
    lock: Pick<Lock, 'local'>,
    found: FoundEmpty,
  ) {
    const others = lock.local ? [] : host.wiring.settingsFiles.slice(1);
    const mentionsTackle = (name: string): boolean =>
      /\.tackle\/|"tackle-/.test(context.disk.readText(join(context.project, name))?.text ?? '');
    this.main = openSettings(context, host, settingsFileOf(host, lock), found);
    this.files = [
      this.main,
      ...others.filter(mentionsTackle).map((name) => openSettings(context, host, name, { containers: {} })),
    ];
    this.home = this.files.find(({ editor }) => editor.text?.includes(HOOKS_FOLDER)) ?? this.main;
  }

  entriesOf(component: Component): PlacedEntry[] {
    return this.files.flatMap((file) =>
      entriesOf(this.context.project, this.host, file.editor.root, component).flatMap((entry) =>
        entry.hook.path ? { ...entry, file, path: entry.hook.path } : [],
      ),
    );
  }

  add(event: string, entry: Fields): void {
    addKeepingPlaces(this.host, this.home.editor, event, entry);
  }

  /** The event's entry for the runner, which other scripts can join. */
  sharedEntry(event: string): PlacedEntry | undefined {
    return this.entriesOf(RUNNER).find((entry) => entry.event === event && entry.isOwn);
  }

  /** Has the runner's entry name these scripts, and changes nothing else in it. */
  setScripts({ file, path, hook }: PlacedEntry, ids: readonly string[]): void {
    const live = asFields(plainValue(hook.handler));
    for (const [key, value] of Object.entries(withScripts(live, this.host, ids)))
      if (typeof value === 'string' && value !== live[key]) file.editor.set([...path, key], value);
  }

  /** Puts a shipped handler in an entry's place. An entry that the user shares with other hooks stays theirs. */
  replace({ file, path, shared }: PlacedEntry, handler: Fields): void {
    const { hookFormat } = this.host;
    const own = hookFormat.removalPath(file.editor.root, path);
    const built = hookFormat.build(shared ? withScripts(handler, this.host, shared) : handler);
    file.editor.set(own, own.length < path.length ? built.entry : built.handler);
  }

  /** Takes out the entries, last first so that the paths of the others hold. */
  remove(entries: readonly PlacedEntry[]): void {
    for (const { file, path } of entries.toReversed()) {
      const { root } = file.editor;
      const removed = this.host.hookFormat.removalPath(root, path);
      // What a duplicate key hides in there may be the user's.
      this.refuseDuplicate(file, treesIn(treeAt(root, ...removed)).flatMap(hiddenIn)[0]);
      removeKeepingPlaces(this.context, this.host, { ...file, scope: 'project' }, file.editor, removed);
    }
  }

  /** Takes out all of Tackle's own entries for a component. One that a duplicate key hides would be left behind. */
  unwire(component: Component): void {
    // Its entries go with the last script that they name.
    if (component === RUNNER) return;
    for (const file of this.files)
      for (const { hook, isOwn } of entriesOf(this.context.project, this.host, file.editor.root, component))
        if (isOwn) this.refuseDuplicate(file, hook.hiddenIn);
    for (const entry of this.entriesOf(component)
      .filter(({ isOwn }) => isOwn)
      .reverse()) {
      const others = entry.shared?.filter((id) => id !== component.id) ?? [];
      if (others.length > 0) this.setScripts(entry, others);
      else this.remove([entry]);
    }
  }

  shippedHandlers(component: Component): Record<string, Fields> {
    return shippedHandlers(this.host, component, isNested(this.context));
  }

  /** What the entries are held against to tell the user's edits. */
  handlersWired(component: Component, locked: LockedComponent | undefined): Record<string, Fields> {
    return installedHandlers(this.context, this.host, component, locked) ?? this.shippedHandlers(component);
  }

  /** Whether a hook that stays no longer stands where the file on disk has it. */
  hasMovedHooks(): boolean {
    const { path, editor } = this.main;
    const before = placesOfHooks(this.host, parseJson(this.context.disk.readText(path)?.text ?? '').root);
    return [...placesOfHooks(this.host, editor.root)].some(
      ([hook, place]) => (before.get(hook) ?? place) !== place,
    );
  }

  /** The line is that of the file on disk, which has none of the draft's changes. */
  private refuseDuplicate({ path }: EditableSettings, member: Member | undefined): void {
    if (!member) return;
    const source = { path, text: this.context.disk.readText(path)?.text ?? '' };
    const saved = treesIn(parseJson(source.text).root).flatMap(hiddenIn);
    const { keySpan } = saved.find(({ key }) => key === member.key) ?? member;
    throw refusalAt(this.context.project, source, keySpan.start, `"${member.key}" is there twice`);
  }
}

function placesOfHooks({ hookFormat }: Host, settings: Tree | undefined): Map<string, string> {
  const hooks = hookFormat.read(settings).filter(({ path }) => path);
  return new Map(
    hooks.map(({ event, nodes, position }) => [
      `${event.key} ${stringAt(nodes.command) ?? ''}`,
      position.join(),
    ]),
  );
}

export function openSettings(
  context: SetupContext,
  { wiring }: Host,
  name: string,
  found: FoundEmpty,
): EditableSettings {
  const path = join(context.project, name);
  const file = readOrRefuse(context, path);
  if (file) parseOrRefuse(context, file, wiring);
  const editor: SettingsEditor = new SettingsEditor(file?.text, found, ({ start }, fault) =>
    refusalAt(context.project, { path, text: editor.text ?? '' }, start, fault),
  );
  return { path, editor };
}
