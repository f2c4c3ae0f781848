import { Refusal } from '../../platform/errors';
import { lineEndOf, withLineEnds } from '../../platform/text';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { inspect } from './inspect';
import type { Plan } from './plan';
import { editedEntries, wire } from './wire';

/** Puts the shipped version in place of the user's, and keeps a copy of what that replaces. */
export function planReset(context: SetupContext, id: string): Plan {
  const draft = Draft.ofInstalled(context);
  const component = draft.installedComponent(id);
  const { path, file, template, isEdited, isNewer } = inspect(context, draft.lock, component);
  if (isNewer)
    throw new Refusal(
      `${id} is from a later release of Tackle, and a reset would downgrade it. Update Tackle first.`,
    );
  const text = withLineEnds(template.text, lineEndOf(file?.text ?? ''));
  draft.write(path, text, `reset to version ${template.version}`, { keepCopy: isEdited });

  const locked = draft.lockAt(component, template);
  let keepCopyOfSettings = false;
  for (const settings of draft.settings) {
    const edited = editedEntries(settings, component, locked);
    for (const entry of edited.toReversed()) {
      const handler = entry.shared && settings.shippedHandlers(component)[entry.event];
      if (handler) settings.replace(entry, handler);
      else settings.remove([entry]);
    }
    keepCopyOfSettings ||= edited.length > 0;
  }
  if (!locked.disabled) wire(draft, component, locked);
  return draft.toPlan(`the entries of ${id}`, { keepCopyOfSettings });
}
