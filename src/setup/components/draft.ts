import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { jsonValue } from '../../formats/json';
import { HOSTS } from '../../hosts';
import { isHostId } from '../../hosts/registry';
import { validateEncoding } from '../../platform/change-guards';
import { Refusal } from '../../platform/errors';
import { setText } from '../../platform/file-change';
import { LOCK_FILE } from '../../platform/layout';
import { resolveSymlinks, isLink } from '../../platform/paths';
import { lineEndOf, withLineEnds } from '../../platform/text';
import { componentNamed, componentsOf, type Component } from './catalogue';
import type { SetupContext } from './context';
import { updateExcludes } from './git-exclude';
import { HostSettings, type PlacedEntry } from './host-settings';
import { updateIgnoreFile } from './ignore-file';
import { lockText, readLock, type Lock, type LockedComponent } from './lock';
import { digestOf } from './merge';
import type { PlannedChange, Conflict, WriteOptions, Plan } from './plan';
import { runtimeState } from './runtime';
import { readOrRefuse } from './strict-read';
import type { Template } from './template';

/** A project's component files, settings and lock, changed in memory until they are made into a plan. */
export class Draft {
  readonly settings: readonly HostSettings[];
  readonly conflicts: Conflict[] = [];
  private readonly notes = new Set<string>();
  private readonly changes: PlannedChange[] = [];

  constructor(
    readonly context: SetupContext,
    readonly lock: Lock,
  ) {
    this.settings = Object.entries(lock.hosts).flatMap(([id, found]) =>
      isHostId(id) ? new HostSettings(context, HOSTS[id], lock, found) : [],
    );
  }

  static ofInstalled(context: SetupContext): Draft {
    const lock = readLock(context);
    if (!lock) throw new Refusal('Tackle is not installed in this project. Install its components first.');
    return new Draft(context, lock);
  }

  installedComponent(id: string): Component {
    const component = componentNamed(id);
    if (componentsOf(this.lock).includes(component)) return component;
    const hosts = component.hosts ? `, for ${component.hosts.join(' or ')}` : '';
    throw new Refusal(
      `${id} is not installed. It comes with the pack ${component.packs.join(' or ')}${hosts}.`,
    );
  }

  entriesOf(component: Component): PlacedEntry[] {
    return this.settings.flatMap((settings) => settings.entriesOf(component));
  }

  lockAt({ id }: Component, { version, text }: Template): LockedComponent {
    return (this.lock.components[id] = { ...this.lock.components[id], version, digest: digestOf(text) });
  }

  note(text: string | undefined): void {
    if (text) this.notes.add(text);
  }

  /** Sets a file's text, or deletes the file. */
  write(path: string, after: string | undefined, reason: string, options: WriteOptions = {}): void {
    const before = readOrRefuse(this.context, path);
    // Two hosts' skills may be one folder, through a link.
    if (
      before?.text === after ||
      this.changes.some((change) => resolveSymlinks(change.path) === resolveSymlinks(path))
    )
      return;
    const change = { ...setText(path, before, after), reason, ...options };
    // Now, so that a dry run refuses it too.
    validateEncoding(this.context.project, change);
    this.changes[options.isFirst ? 'unshift' : 'push'](change);
  }

  writtenPaths(): string[] {
    return this.changes.filter(({ kind }) => kind === 'edit').map(({ path }) => path);
  }

  deletes(path: string): boolean {
    return this.changes.some((change) => change.path === path && change.kind === 'delete');
  }

  /** The lock comes last: a run that is cut short is then finished by the next. */
  toPlan(settingsReason: string, { needsRuntime = false, keepCopyOfSettings = false } = {}): Plan {
    for (const { path, editor } of this.settings.flatMap(({ files }) => files)) {
      const emptied = isLink(path) && this.context.disk.stat(path) ? '{}\n' : undefined;
      this.write(path, editor.text ?? emptied, settingsReason, {
        keepCopy: keepCopyOfSettings,
        isUsers: true,
      });
    }
    for (const settings of this.settings) {
      const { moved } = settings.host.wiring;
      if (moved && settings.hasMovedHooks()) this.note(moved);
    }
    this.writeLock();
    updateIgnoreFile(this);
    updateExcludes(this);
    const { changes, conflicts, notes, context } = this;
    return {
      changes,
      conflicts,
      notes: [...notes],
      placesRuntime: needsRuntime && runtimeState(context) !== 'current',
    };
  }

  private writeLock(): void {
    const path = join(this.context.project, LOCK_FILE);
    const before = this.context.disk.readText(path)?.text ?? '';
    const text = lockText(this.lock);
    if (isDeepStrictEqual(jsonValue(text), jsonValue(before))) return;
    this.write(
      path,
      this.lock.packs.length > 0 ? withLineEnds(text, lineEndOf(before)) : undefined,
      'what is installed',
    );
  }
}
