import { join } from 'node:path';
import { parseJson } from '../../formats/json';
import { HOOKS_FOLDER } from '../../platform/layout';
import { itemsOf, membersOf, stringAt, treeAt, type Tree } from '../../formats/tree';
import type { Fields } from '../../platform/unknown';
import type { Host } from '../../hosts/host';
import type { Component } from './catalogue';
import type { SetupContext } from './context';
import { entriesOf, shippedHandlers, type WiredEntry } from './entries';
import { installedHandlers } from './history';
import type { FoundEmpty, Lock, LockedComponent } from './lock';
import { SettingsEditor } from './settings-editor';
import { parseOrRefuse, readOrRefuse, refusalAt } from './strict-read';

export interface EditableSettings {
  readonly path: string;
  readonly editor: SettingsEditor;
}

export interface PlacedEntry extends WiredEntry {
  readonly file: EditableSettings;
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
    this.main = open(context, host, settingsFileOf(host, lock), found);
    this.files = [
      this.main,
      ...others.filter(mentionsTackle).map((name) => open(context, host, name, { containers: {} })),
    ];
    this.home = this.files.find(({ editor }) => editor.text?.includes(HOOKS_FOLDER)) ?? this.main;
  }

  entriesOf(component: Component): PlacedEntry[] {
    return this.files.flatMap((file) =>
      entriesOf(this.context.project, this.host, file.editor.root, component).map((entry) => ({
        ...entry,
        file,
      })),
    );
  }

  /** What the entries are held against to tell the user's edits. */
  handlersWired(component: Component, locked: LockedComponent | undefined): Record<string, Fields> {
    return (
      installedHandlers(this.context, this.host, component, locked) ?? shippedHandlers(this.host, component)
    );
  }

  /** Whether a hook that stays no longer stands where the file on disk has it. */
  hasMovedHooks(): boolean {
    const { path, editor } = this.main;
    const before = placesOfHooks(parseJson(this.context.disk.readText(path)?.text ?? '').root);
    return [...placesOfHooks(editor.root)].some(([hook, place]) => (before.get(hook) ?? place) !== place);
  }
}

function placesOfHooks(settings: Tree | undefined): Map<string, string> {
  const places = membersOf(treeAt(settings, 'hooks')).flatMap(({ key, value }) =>
    itemsOf(value).flatMap((group, groupIndex) =>
      itemsOf(treeAt(group, 'hooks')).map(
        (handler, index) =>
          [`${key} ${stringAt(handler, 'command') ?? ''}`, `${groupIndex} ${index}`] as const,
      ),
    ),
  );
  return new Map(places);
}

function open(context: SetupContext, { wiring }: Host, name: string, found: FoundEmpty): EditableSettings {
  const path = join(context.project, name);
  const file = readOrRefuse(context, path);
  if (file) parseOrRefuse(context, file, wiring);
  const editor: SettingsEditor = new SettingsEditor(file?.text, found, ({ start }, fault) =>
    refusalAt(context.project, { path, text: editor.text ?? '' }, start, fault),
  );
  return { path, editor };
}
