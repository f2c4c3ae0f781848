import { plainValue } from '../../formats/tree';
import { capabilityOf } from '../../hosts';
import type { Host, ProjectContext } from '../../hosts/host';
import type { RunRequest } from '../../hosts/simulator';
import type { Variables } from '../../platform/environment';
import { execute, type Execution } from '../../platform/processes/execute';
import { withUsualPath } from '../../platform/programs';
import { withTempFolder } from '../../platform/temp-folder';
import { asFields, type Fields } from '../../platform/unknown';
import { eventOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { ownRoot } from '../rules/hooks/support/launches';
import { stoppingFinding } from '../status/findings';
import { handlerOf } from './hook';

/** A handler, and what its host knows of where it stands. */
export type RunnableHook = Pick<RunRequest, 'event' | 'handler' | 'root' | 'plugin' | 'file'> & {
  readonly host: Host;
};

export interface RunOptions {
  /** Where it runs, if not in the inventory's project. */
  readonly context?: ProjectContext;
  readonly variables?: Variables;
  /** In place of the host's. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

export function runnableOf(item: HookItem): RunnableHook {
  const { host, place } = item.file;
  const root = ownRoot(item.file, item.hook);
  return {
    host,
    event: eventOf(item),
    handler: handlerOf(item),
    root,
    plugin: place.plugin,
    file: item.file.source.path,
  };
}

/** The settings files that a host loads, from the strongest to the weakest. */
export function settingsOf(host: Host, inventory: Inventory): Fields[] {
  return inventory.files.flatMap((file) =>
    file.kind === 'settings' &&
    file.host === host &&
    !file.place.plugin &&
    !stoppingFinding({ file }, inventory)
      ? [asFields(plainValue(file.root))]
      : [],
  );
}

/** Runs a hook as its host would: in its shell, with its variables and those of the settings that it loads. */
export async function executeHook(
  inventory: Inventory,
  { host, ...hook }: RunnableHook,
  input: RunRequest['input'],
  { context = inventory, variables, timeoutMs, signal }: RunOptions,
): Promise<Execution> {
  const settings = settingsOf(host, inventory);
  return withTempFolder('run', (scratch) => {
    const job = capabilityOf(host, 'simulator').invocation(
      { ...hook, input, settings, scratch },
      { ...context, environment: withUsualPath(context.environment) },
    );
    return execute(
      {
        ...job,
        variables: { ...job.variables, ...variables, TACKLE_DRY_RUN: '1' },
        timeoutMs: timeoutMs ?? job.timeoutMs,
      },
      signal,
    );
  });
}
