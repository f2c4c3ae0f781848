// The lists under `permissions`. Deny comes before ask, and both before whatever a hook allows.
import { asFields, asList } from '../../../platform/unknown';
import type { ConditionContext, PermissionRequest, PermissionRule } from '../../simulator';
import { isHeeded } from '../permission-syntax';
import { meets, readCondition } from './condition';

const LISTS = { deny: 'block', ask: 'ask', allow: 'allow' } as const;
const EDITING_TOOLS = ['Edit', 'Write', 'NotebookEdit'];

export function ruleFor(
  { call, settings }: PermissionRequest,
  context: ConditionContext,
): PermissionRule | undefined {
  const covers = (rule: string, argument = call.argument): boolean => {
    const tool =
      readCondition(rule).tool === 'Edit' && EDITING_TOOLS.includes(call.tool) ? 'Edit' : call.tool;
    return meets(rule, { tool, argument }, context) === true;
  };
  for (const [list, outcome] of Object.entries(LISTS)) {
    const rules = settings
      .flatMap(({ permissions }) => asList(asFields(permissions)[list]))
      .map(String)
      .filter((rule) => isHeeded(list, rule));
    const text = rules.find((rule) => covers(rule));
    const commands =
      outcome === 'allow' && call.tool === 'Bash' ? context.commandsIn(call.argument ?? '') : [];
    if (text && commands.every((command) => rules.some((rule) => covers(rule, command))))
      return { outcome, text };
  }
  return undefined;
}
