import { stringAt } from '../../formats/tree';
import { HOSTS } from '../../hosts';
import type { Host, HostSetup } from '../../hosts/host';
import { ownSwitch, switchedOffBy, type OffSwitch } from '../../hosts/switches';
import { Refusal } from '../../platform/errors';
import { projectRelative } from '../../platform/paths';
import { locate } from '../../platform/text';
import { GIT_HOOK, GUARD, type Component } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { unwireGitHook } from './git-hook/wire';
import type { HostSettings, PlacedEntry } from './host-settings';
import { inspect } from './inspect';
import type { LockedComponent } from './lock';
import type { Plan } from './plan';
import { pathsOfSetting, removeSetting, writeSetting } from './switch-edits';
import { editedEntries, wire } from './wire';

type SetupOf = (host: Host) => HostSetup | undefined;

export function hasSwitch(component: Component, setupOf: SetupOf): boolean {
  return (component.kind === 'hook' && component !== GUARD) || skillSwitches(component, setupOf).size > 0;
}

/** A skill's switch on each host that reads it. None, unless a project can set all of them. */
function skillSwitches({ id, kind, hosts = [] }: Component, setupOf: SetupOf): Map<Host, OffSwitch> {
  const switches = (kind === 'skill' ? hosts : []).flatMap((hostId) => {
    const host = HOSTS[hostId];
    const own = ownSwitch(setupOf(host), { kind: 'skill', name: id, scope: 'project' });
    return own?.files.some(({ scope }) => scope === 'project' || scope === 'local')
      ? [[host, own] as const]
      : [];
  });
  return new Map(switches.length === hosts.length ? switches : []);
}

/** Switches a component off for the project. Its file stays, and Update All leaves it off. */
export function planDisable(context: SetupContext, id: string): Plan {
  const { draft, component, locked } = open(context, id);
  if (component.kind === 'hook')
    for (const settings of draft.settings) parkEntries(context, settings, component, locked);
  else switchSkillOff(draft, component, locked);
  if (component === GIT_HOOK) unwireGitHook(draft);
  draft.note(component.whileOff);
  return draft.toPlan(`${id} switched off`);
}

export function planEnable(context: SetupContext, id: string): Plan {
  const { draft, component, locked } = open(context, id);
  for (const settings of draft.settings) {
    refuseIfOffElsewhere(context, settings, component);
    const parked = settings.entriesOf(component).length === 0 ? (locked.disabled ?? []) : [];
    for (const { host, event, group } of parked) {
      if (host === settings.host.id) settings.add(event, group);
    }
  }
  switchSkillOn(draft, component, locked);
  delete locked.disabled;
  wire(draft, component, locked);
  return draft.toPlan(`${id} switched on`);
}

/** Takes the switch out of each file that has it, and puts back what the user had there before. */
export function switchSkillOn(draft: Draft, component: Component, locked: LockedComponent): void {
  for (const [{ files }, setting] of switchesIn(draft, component)) {
    for (const { editor } of files.filter(({ editor }) => pathsOfSetting(editor, setting).length > 0)) {
      if (locked.switchWas) editor.set(setting.path, locked.switchWas);
      else removeSetting(editor, setting);
      delete locked.switchWas;
    }
  }
}

function switchSkillOff(draft: Draft, component: Component, locked: LockedComponent): void {
  for (const [{ files, home }, setting] of switchesIn(draft, component)) {
    // The last file that has a say is the one that the host goes by.
    const { editor } = files.findLast(({ editor }) => stringAt(editor.root, ...setting.path)) ?? home;
    const was = stringAt(editor.root, ...setting.path);
    if (was !== setting.value) locked.switchWas = was;
    writeSetting(editor, setting);
  }
}

function switchesIn({ context, settings }: Draft, component: Component): [HostSettings, OffSwitch][] {
  const switches = skillSwitches(component, (host) => host.survey(context));
  return settings.flatMap((each) => {
    const setting = switches.get(each.host);
    return setting ? [[each, setting]] : [];
  });
}

function open(
  context: SetupContext,
  id: string,
): { draft: Draft; component: Component; locked: LockedComponent } {
  const draft = Draft.ofInstalled(context);
  const component = draft.installedComponent(id);
  const { locked, isNewer } = inspect(context, draft.lock, component);
  if (!hasSwitch(component, (host) => host.survey(context)))
    throw new Refusal(
      component.kind === 'skill'
        ? `Not every host that reads ${id} lets a project switch a skill off.`
        : `${id} is only used by skills, so it has no switch.`,
    );
  if (isNewer) throw new Refusal(`${id} is from a later release of Tackle. Update Tackle first.`);
  if (!locked) throw new Refusal(`${id} is missing. Update it first.`);
  return { draft, component, locked };
}

/** The host has no switch for one hook, so its entries go. Those that the user edited wait in the lock. */
function parkEntries(
  { project }: SetupContext,
  settings: HostSettings,
  component: Component,
  locked: LockedComponent,
): void {
  const refuse = ({ file: { path, editor }, hook }: PlacedEntry, reason: string): never => {
    const location = locate({ path, text: editor.text ?? '' }, hook.handler.start);
    throw new Refusal(
      `${projectRelative(project, path)}, line ${location.line}: ${reason}. Take it out there first.`,
      location,
    );
  };
  const entries = settings.entriesOf(component);
  // An entry that other scripts still need stays, and keeps its edits.
  const edited = editedEntries(settings, component, locked).filter(({ shared = [] }) => shared.length < 2);
  for (const entry of entries)
    if (!entry.isOwn) refuse(entry, `a command of yours also runs ${component.id}`);
  for (const entry of edited)
    if (entry.file !== settings.main)
      refuse(entry, 'your edit to this entry would end up in the lock, which is shared');
  const parked = edited.map(({ event, hook }) => ({
    host: settings.host.id,
    event,
    group: settings.host.hookFormat.entryOf(hook),
  }));
  locked.disabled = [...(locked.disabled ?? []), ...parked];
  settings.unwire(component);
}

function refuseIfOffElsewhere(
  context: SetupContext,
  { host, files }: HostSettings,
  { id, kind, triggers, hosts }: Component,
): void {
  if (kind !== 'skill' && (kind !== 'hook' || triggers.length === 0)) return;
  if (kind === 'skill' && !hosts?.includes(host.id)) return;
  const file = switchedOffBy(host.survey(context), { kind, name: id, scope: 'project' })?.path;
  if (file === undefined || (kind === 'skill' && files.some(({ path }) => path === file))) return;
  const message = `${id} is switched off by a setting of yours in ${projectRelative(context.project, file)}. Change it there.`;
  throw new Refusal(message, { file, line: 1, column: 1 });
}
