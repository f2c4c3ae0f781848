import { Refusal } from '../base/errors';
import { projectRelative } from '../base/paths';
import { locate } from '../base/text';
import { stringAt } from '../base/tree';
import type { Component } from './catalogue';
import type { Context } from './context';
import { Draft, type HostSettings } from './draft';
import { inspect, isEntryEdited } from './inspect';
import type { LockedComponent } from './lock';
import type { Plan } from './plan';
import { entriesIn, unwire, wire } from './wire';

/** Switches a component off for the project. Its file stays, and Update All leaves it off. */
export function planDisable(context: Context, id: string): Plan {
  const { draft, component, locked } = open(context, id);
  for (const settings of draft.settings) {
    const { table, off } = settings.host.wiring.skillSwitch;
    if (component.kind === 'hook') parkEntries(draft, settings, component, locked);
    else settings.editor.set([table, id], off);
  }
  return draft.toPlan(`${id} switched off`);
}

export function planEnable(context: Context, id: string): Plan {
  const { draft, component, locked } = open(context, id);
  for (const settings of draft.settings) {
    refuseIfOffElsewhere(context, settings, component);
    const { host, editor } = settings;
    const { table, off } = host.wiring.skillSwitch;
    if (component.kind === 'skill' && stringAt(editor.root, table, id) === off) editor.remove([table, id]);
    if (entriesIn(draft, settings, component).length > 0) continue;
    for (const parked of locked.disabled ?? []) {
      if (parked.host === host.id) editor.append(['hooks', parked.event], parked.group);
    }
  }
  delete locked.disabled;
  wire(draft, component, locked);
  return draft.toPlan(`${id} switched on`);
}

function open(context: Context, id: string): { draft: Draft; component: Component; locked: LockedComponent } {
  const draft = Draft.ofInstalled(context);
  const component = draft.installedComponent(id);
  const { locked, isNewer } = inspect(context, draft.lock, component);
  if (component.kind === 'script')
    throw new Refusal(`${id} runs only when a skill calls it, so it has no switch.`);
  if (isNewer) throw new Refusal(`${id} is from a later release of Tackle. Update Tackle first.`);
  if (!locked) throw new Refusal(`${id} is missing. Update it first.`);
  return { draft, component, locked };
}

/** The host has no switch for one hook, so its entries go. Those that the user edited wait in the lock. */
function parkEntries(
  draft: Draft,
  settings: HostSettings,
  component: Component,
  locked: LockedComponent,
): void {
  const { host, path, editor } = settings;
  const entries = entriesIn(draft, settings, component);
  const shared = entries.find(({ isOwn }) => !isOwn);
  if (shared) {
    const location = locate({ path, text: editor.text ?? '' }, shared.offset);
    throw new Refusal(
      `A command of yours also runs ${component.id}, on line ${location.line} of ${host.wiring.settingsFile}. Take it out there first.`,
      location,
    );
  }
  const edited = entries
    .filter((entry) => isEntryEdited(entry, locked.wiring?.[host.id]))
    .map(({ event, group, handler }) => ({ host: host.id, event, group: { ...group, hooks: [handler] } }));
  locked.disabled = [...(locked.disabled ?? []), ...edited];
  unwire(settings, entries);
}

function refuseIfOffElsewhere(context: Context, { host, path }: HostSettings, { id, kind }: Component): void {
  if (kind === 'script') return;
  const file = host.survey(context).switchedOffBy({ kind, name: id, scope: 'project' });
  if (file === undefined || (kind === 'skill' && file === path)) return;
  const message = `${id} is switched off by a setting of yours in ${projectRelative(context.project, file)}. Change it there.`;
  throw new Refusal(message, { file, line: 1, column: 1 });
}
