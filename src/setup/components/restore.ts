import { componentsOf } from './catalogue';
import type { SetupContext } from './context';
import { Draft } from './draft';
import { inspect } from './inspect';
import type { Plan } from './plan';
import { wire } from './wire';

/** Puts back the entries that something has taken out of the settings, and touches no script. */
export function planRestoreWiring(context: SetupContext): Plan {
  const draft = Draft.ofInstalled(context);
  for (const component of componentsOf(draft.lock)) {
    const { locked, isNewer } = inspect(context, draft.lock, component);
    if (component.triggers.length > 0 && locked && !locked.disabled && !isNewer)
      wire(draft, component, locked);
  }
  return draft.toPlan("Tackle's hook entries");
}
