import { applyChanges } from '../../platform/apply-changes';
import { validateChanges } from '../../platform/change-guards';
import type { SetupContext } from './context';
import type { Plan } from './plan';
import { placeRuntime } from './runtime';

/** Carries a plan out, and returns the paths of the copies that it kept. */
export function applyPlan(context: SetupContext, plan: Plan, { followLinks = false } = {}): string[] {
  const scope = { project: context.project, mayLeave: followLinks };
  // The runtime comes before the hooks that load it, but not before a refusal.
  if (plan.placesRuntime) {
    validateChanges(scope, plan.changes);
    placeRuntime(context);
  }
  return applyChanges(scope, plan.changes);
}
