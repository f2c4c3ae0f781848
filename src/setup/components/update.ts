import gt from 'semver/functions/gt.js';
import { commonJsSyntaxError } from '../../formats/javascript';
import { lineEndOf, withLineEnds } from '../../platform/text';
import type { TextFile } from '../../platform/text-file';
import { componentsOf, GIT_HOOK, type Component } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { inspect, lockedText, type Inspection } from './inspect';
import { mergeText } from './merge';
import type { Plan } from './plan';
import type { Template } from './template';
import { upgrade } from './upgrade-steps';
import { wire } from './wire';

/** Restores what is missing and updates what is outdated: the components of these ids, or else all. */
export function planUpdate(context: SetupContext, ids: readonly string[] = []): Plan {
  const draft = Draft.ofInstalled(context);
  const named = [...new Set(ids)].map((id) => draft.installedComponent(id));
  return updateAll(draft, named.length > 0 ? named : componentsOf(draft.lock));
}

export function updateAll(draft: Draft, components: readonly Component[]): Plan {
  if (components.includes(GIT_HOOK)) upgrade(draft);
  for (const component of components) update(draft, component);
  return draft.toPlan("Tackle's hook entries", { needsRuntime: true });
}

function update(draft: Draft, component: Component): void {
  const { id } = component;
  const inspection = inspect(draft.context, draft.lock, component);
  const { version, template, isNewer } = inspection;
  if (isNewer) {
    draft.note(`${id} is from a later release of Tackle, and is left alone. Update Tackle to manage it.`);
    return;
  }
  if (updateFile(draft, component, inspection)) draft.lockAt(component, template);
  // A file with a stamp is Tackle's and gets its wiring, even if nothing says what it started from.
  else if (version)
    draft.lock.components[id] ??= { version: inspection.isOutdated ? version : template.version };
  const locked = draft.lock.components[id];
  if (!locked) return;
  // Whoever put a disabled hook's entries back has switched it on.
  if (draft.entriesOf(component).length > 0) delete locked.disabled;
  if (!locked.disabled) wire(draft, component, locked);
}

/** Says whether the file now stands on the shipped template. */
function updateFile(draft: Draft, component: Component, inspection: Inspection): boolean {
  const { path, file, template, version, locked, base, isEdited } = inspection;
  if (!file) {
    draft.write(path, template.text, locked ? 'restored' : `version ${template.version}`);
    return true;
  }
  if (version && gt(version, template.version)) {
    draft.note(
      `${component.path} is left alone, because its stamp is later than the shipped ${template.version}.`,
    );
    return false;
  }
  const reason = `${locked?.version ?? ''} to ${template.version}${isEdited ? ', with your edits merged in' : ''}`;
  if (version === template.version) {
    // Taking the shipped stamp is how the user settles a conflict. Where there was none, the changes are still due.
    const due =
      locked?.version !== version && merged(file, lockedText(draft.context, component, locked), template);
    if (due) draft.write(path, due, reason);
    return true;
  }
  const text = isEdited ? merged(file, base, template) : withLineEnds(template.text, lineEndOf(file.text));
  if (text === undefined)
    draft.conflicts.push({ component, file, template, message: conflictMessage(component, inspection) });
  else draft.write(path, text, reason);
  return text !== undefined;
}

function merged(file: TextFile, base: string | undefined, template: Template): string | undefined {
  const text = base === undefined ? undefined : mergeText({ base, live: file.text, shipped: template.text });
  // Two changes can be far apart and still clash, as when both declare the same name.
  const loads = (script: string): boolean => !file.path.endsWith('.cjs') || !commonJsSyntaxError(script);
  return text !== undefined && (loads(text) || !loads(file.text)) ? text : undefined;
}

function conflictMessage({ path }: Component, { base, template }: Inspection): string {
  const cause =
    base === undefined
      ? 'Tackle has no record of installing this version of it'
      : `your edits conflict with version ${template.version}`;
  return `${path} is left as it is: ${cause}. Take what you want of the shipped version and set the stamp to ${template.version}, or reset the file.`;
}
