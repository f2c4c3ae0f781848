import { Refusal } from '../../platform/errors';
import { withLineEnds } from '../../platform/text';
import { componentNamed } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { inspect } from './inspect';
import { emptyLock, readLock } from './lock';
import type { Template } from './template';
import { editedEntries } from './wire';

/** A file as it is, and as it would be with what Tackle ships. */
export interface Difference {
  readonly path: string;
  readonly live: string;
  readonly shipped: string;
}

/** How a component differs from the shipped one: in its own file, and in its entries in the settings. */
export function comparisonOf(
  context: SetupContext,
  id: string,
): { template: Template; differences: Difference[] } {
  const component = componentNamed(id);
  const draft = new Draft(context, readLock(context) ?? emptyLock());
  const { path, file, template, locked } = inspect(context, draft.lock, component);
  if (!file) throw new Refusal(`${component.path} is not in this project.`);
  const sides = [{ path, live: file.text, shipped: template.text }];
  for (const settings of draft.settings) {
    const before = settings.files.map(({ editor }) => editor.text ?? '');
    for (const entry of editedEntries(settings, component, locked)) {
      const handler = settings.shippedHandlers(component)[entry.event];
      if (handler) settings.replace(entry, handler);
    }
    sides.push(
      ...settings.files.map(({ path, editor }, index) => ({
        path,
        live: before[index] ?? '',
        shipped: editor.text ?? '',
      })),
    );
  }
  return {
    template,
    differences: sides.filter(
      ({ live, shipped }) => withLineEnds(live, '\n') !== withLineEnds(shipped, '\n'),
    ),
  };
}
