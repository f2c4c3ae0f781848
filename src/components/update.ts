import { commonJsSyntaxError } from '../base/javascript';
import { lineEndOf, withLineEnds } from '../base/text';
import type { TextFile } from '../base/text-file';
import { componentsOf, type Component } from './catalogue';
import type { Context } from './context';
import { Draft } from './draft';
import { inspect, type Inspection } from './inspect';
import type { LockedComponent } from './lock';
import { mergeText } from './merge';
import type { Plan } from './plan';
import type { Template } from './template';
import { entriesIn, wire } from './wire';

/** Restores what is missing and updates what is outdated: the components of these ids, or else all. */
export function planUpdate(context: Context, ids: readonly string[] = []): Plan {
  const draft = Draft.ofInstalled(context);
  const named = [...new Set(ids)].map((id) => draft.installedComponent(id));
  return updateAll(draft, named.length > 0 ? named : componentsOf(draft.lock.packs));
}

export function updateAll(draft: Draft, components: readonly Component[]): Plan {
  for (const component of components) update(draft, component);
  return draft.toPlan("Tackle's hook entries", { needsRuntime: true });
}

export function update(draft: Draft, component: Component): void {
  const inspection = inspect(draft.context, draft.lock, component);
  if (inspection.isNewer) {
    draft.notes.push(
      `${component.id} is from a later release of Tackle, and is left alone. Update Tackle to manage it.`,
    );
    return;
  }
  const isCurrent = updateFile(draft, component, inspection);
  const locked = isCurrent ? lockAt(draft, component, inspection.template) : inspection.locked;
  if (!locked) return;
  // Whoever put a disabled hook's entries back has switched it on.
  if (draft.settings.some((settings) => entriesIn(draft, settings, component).length > 0))
    delete locked.disabled;
  if (!locked.disabled) wire(draft, component, locked);
}

export function lockAt(draft: Draft, { id }: Component, { version, text }: Template): LockedComponent {
  const locked = { ...draft.lock.components[id], version, base: text.split('\n') };
  draft.lock.components[id] = locked;
  return locked;
}

/** Says whether the file now stands on the shipped template. */
function updateFile(draft: Draft, component: Component, inspection: Inspection): boolean {
  const { path, file, template, version, locked } = inspection;
  if (!file) {
    draft.write(path, template.text, locked ? 'restored' : `version ${template.version}`);
    return true;
  }
  if (version === template.version) return true;
  const text = updatedText(file, inspection);
  if (text === undefined) {
    draft.conflicts.push({ component, file, template, message: conflictMessage(component, inspection) });
    return false;
  }
  draft.write(
    path,
    text,
    `${version ?? ''} to ${template.version}${inspection.isEdited ? ', with your edits merged in' : ''}`,
  );
  return true;
}

function updatedText(file: TextFile, { base, template, isEdited }: Inspection): string | undefined {
  if (!isEdited) return withLineEnds(template.text, lineEndOf(file.text));
  const merged =
    base === undefined ? undefined : mergeText({ base, live: file.text, shipped: template.text });
  // Two changes can be far apart and still clash, as when both declare the same name.
  const loads = (text: string): boolean => !file.path.endsWith('.cjs') || !commonJsSyntaxError(text);
  return merged !== undefined && (loads(merged) || !loads(file.text)) ? merged : undefined;
}

function conflictMessage({ path }: Component, { base, template }: Inspection): string {
  const cause =
    base === undefined
      ? 'Tackle has no record of installing it'
      : `your edits conflict with version ${template.version}`;
  return `${path} is left as it is: ${cause}. Take what you want of the shipped version and set the stamp to ${template.version}, or reset the file.`;
}
