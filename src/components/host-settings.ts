import { join } from 'node:path';
import { parseJson } from '../base/json';
import { HOOKS_FOLDER } from '../base/layout';
import { itemsOf, membersOf, stringAt, treeAt, type Tree } from '../base/tree';
import type { Host } from '../hosts/host';
import type { Component } from './catalogue';
import type { Context } from './context';
import { entriesOf, type Entry } from './entries';
import type { FoundEmpty } from './lock';
import { SettingsEditor } from './settings-editor';
import { parseOrRefuse, readOrRefuse, refusalAt } from './strict-read';

export interface SettingsFile {
  readonly path: string;
  readonly editor: SettingsEditor;
}

export interface PlacedEntry extends Entry {
  readonly file: SettingsFile;
}

/** One host's settings in a project: the shared file, and each other that mentions Tackle. */
export class HostSettings {
  readonly shared: SettingsFile;
  readonly files: readonly SettingsFile[];
  /** Where new entries go: with Tackle's others, if the user has moved those out of the shared file. */
  readonly home: SettingsFile;

  constructor(
    private readonly context: Context,
    readonly host: Host,
    found: FoundEmpty,
  ) {
    const [shared, ...others] = host.wiring.settingsFiles;
    const mentionsTackle = (name: string): boolean =>
      /\.tackle\/|"tackle-/.test(context.disk.readText(join(context.project, name))?.text ?? '');
    this.shared = open(context, host, shared, found);
    this.files = [
      this.shared,
      ...others.filter(mentionsTackle).map((name) => open(context, host, name, { containers: {} })),
    ];
    this.home = this.files.find(({ editor }) => editor.text?.includes(HOOKS_FOLDER)) ?? this.shared;
  }

  entriesOf(component: Component): PlacedEntry[] {
    return this.files.flatMap((file) =>
      entriesOf(this.context.project, this.host, file.editor.root, component).map((entry) => ({
        ...entry,
        file,
      })),
    );
  }

  /** Whether a hook that stays no longer stands where the file on disk has it. */
  hasMovedHooks(): boolean {
    const { path, editor } = this.shared;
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

function open(context: Context, { wiring }: Host, name: string, found: FoundEmpty): SettingsFile {
  const path = join(context.project, name);
  const file = readOrRefuse(context, path);
  if (file) parseOrRefuse(context, file, wiring);
  const editor: SettingsEditor = new SettingsEditor(file?.text, found, ({ start }, fault) =>
    refusalAt(context.project, { path, text: editor.text ?? '' }, start, fault),
  );
  return { path, editor };
}
