import { stringAt, treeAt } from '../../../formats/tree';
import { NO_HOME } from '../../../hosts/host';
import { lacksProgram } from '../../../platform/programs';
import { effectiveAt } from '../../inventory/hook-table';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';
import type { Rule } from '../rule';
import { eventFactsOf, runsInBackground } from './support/table';

export const hookType: Rule = {
  id: 'hook-type',
  *check(file, inventory) {
    for (const hook of file.hooks) {
      const [key, fault] = faultOf(file, hook, inventory) ?? [];
      const span = key && treeAt(hook.handler, key);
      if (span)
        yield {
          severity: 'error',
          stops: true,
          span,
          hooks: [hook],
          message: `${file.host.title} ${fault ?? ''}`,
        };
    }
  },
};

/** The key for which the host cannot run the hook, and why. */
function faultOf(
  file: InventoryFile,
  hook: Hook,
  { environment, disk }: Inventory,
): [string, string] | undefined {
  const { unsupportedHandlers, takesFailureBlock } = eventFactsOf(file, hook) ?? {};
  const valueOf = (key: string): string =>
    stringAt(effectiveAt(file.host.hookFacts, hook.handler, key)) ?? '';
  const [type, event] = [valueOf('type'), hook.event.key];
  if (unsupportedHandlers?.includes(type))
    return ['type', `cannot run this hook: the type "${type}" does not work on ${event}. Use a command.`];
  if (valueOf('onFailure') === 'block' && takesFailureBlock === false)
    return ['onFailure', `skips this hook: nothing can be blocked on ${event}. Remove "onFailure".`];
  if (valueOf('onFailure') === 'block' && takesFailureBlock && runsInBackground(file, hook))
    return [
      'onFailure',
      'skips this hook: one in the background cannot block. Remove "onFailure" or "async".',
    ];
  const needsPowerShell =
    type === 'command' && valueOf('shell') === 'powershell' && !treeAt(hook.handler, 'args');
  // Whether someone else has it is not known.
  const lacks = (name: string): boolean =>
    environment.home !== NO_HOME && lacksProgram(name, environment, disk);
  return needsPowerShell && environment.platform !== 'win32' && ['pwsh', 'powershell'].every(lacks)
    ? ['shell', 'cannot start this hook: PowerShell is not on PATH. Install it, or remove "shell".']
    : undefined;
}
