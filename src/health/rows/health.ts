import type { Item } from '../../analysis/inventory/item';
import type { Inventory, InventoryFile } from '../../analysis/inventory/model';
import { listedItems, readingsOf } from '../../analysis/inventory/readers';
import { scan } from '../../analysis/inventory/scan';
import { attempt, Refusal } from '../../platform/errors';
import { repositoryOf } from '../../platform/git/repository';
import { componentsOf, GIT_HOOK, GUARD, RUNNER, type Component } from '../../setup/components/catalogue';
import type { SetupContext } from '../../setup/components/context';
import { readLock, type Lock } from '../../setup/components/lock';
import { unreadableReports } from '../check/report';
import { bundleHealthOf } from './bundle-rows';
import { componentRow, isPartOf } from './component-row';
import { waitsOf } from './hook-time';
import { itemRow } from './item-row';
import type { Health, Notice, Row } from './model';
import { configNotices, fileNotices, installNotices, tracingNotices, trustNotices } from './notices';
import { traceKeysOf } from './records';

const SCOPES = ['project', 'local', 'user', 'plugin', 'managed'];

/** The project's health, and that of the plugins, collections and projects whose source it holds. */
export function repositoryHealthOf(context: SetupContext, rowOf = itemRow): Health {
  const inventory = scan(context);
  const [own, bundled] = [healthOf(context, inventory, rowOf), bundleHealthOf(inventory, rowOf)];
  return {
    ...own,
    rows: withUniqueIds([...own.rows, ...bundled.rows]),
    notices: [...own.notices, ...bundled.notices],
  };
}

/** Whether each hook, skill and agent that the hosts use in a project works. It reads files, and runs none. */
export function healthOf(context: SetupContext, inventory = scan(context), rowOf = itemRow): Health {
  const { lock, notices: lockNotices } = tryLock(context);
  const { files } = inventory;
  const items = listedItems(files, inventory);
  const components = componentRows(context, lock, items, inventory);
  const parts = new Set(components.flatMap(({ parts }) => parts));
  const others = items
    .filter((item) => !parts.has(item))
    .map((item) => ({ ...rowOf(item, inventory), traceKeys: traceKeysOf(item, inventory) }))
    .sort((a, b) => SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope));
  return {
    project: context.project,
    isInstalled: lock !== undefined || lockNotices.length > 0,
    rows: withUniqueIds([
      ...components.flatMap(({ component, parts, row }) =>
        shownRow(context, component, {
          ...row(),
          traceKeys: parts.flatMap((part) => traceKeysOf(part, inventory, component)),
        }),
      ),
      ...others,
    ]),
    notices: [
      ...lockNotices,
      ...fileNotices(context.project, { inventory, files, unreadable: unreadableReports(inventory) }),
      ...configNotices(context),
      ...(lock ? installNotices(context, lock) : []),
      ...trustNotices(inventory),
      ...tracingNotices(context),
    ],
    waits: items.flatMap((item) => waitsOf(item, inventory)),
  };
}

/** The row of each item in one file, without judging the rest of the project. */
export function rowsByItem(context: SetupContext, inventory: Inventory, file: InventoryFile): Map<Item, Row> {
  const own = listedItems(readingsOf(file, inventory), inventory);
  const others = inventory.files.filter(
    ({ kind, source }) => kind === 'settings' && source.path !== file.source.path,
  );
  const elsewhere = listedItems(others, inventory);
  const components = componentRows(
    context,
    attempt(() => readLock(context)),
    [...own, ...elsewhere],
    inventory,
  );
  return new Map(
    own.map((item) => [
      item,
      components.find(({ parts }) => parts.includes(item))?.row() ?? itemRow(item, inventory),
    ]),
  );
}

/** Why Tackle's own hooks will not run although they are installed, if they will not. */
export function obstacleToComponents({ rows }: Health): string | undefined {
  const hooks = rows.filter(
    ({ id, component, kind }) => component && kind === 'hook' && ![GIT_HOOK.id, GUARD.id].includes(id),
  );
  const stopped =
    hooks.find(({ state }) => state === 'broken') ??
    (hooks.every(({ state }) => state === 'disabled') ? hooks[0] : undefined);
  return stopped && `${stopped.id} will not run yet. ${stopped.remarks[0]?.message ?? ''}`;
}

function componentRows(
  context: SetupContext,
  lock: Lock | undefined,
  items: readonly Item[],
  inventory: Inventory,
): { component: Component; parts: Item[]; row: () => Row }[] {
  if (!lock) return [];
  // An install by an earlier release does without the runner, until it is updated.
  const used = componentsOf(lock).filter((each) => each !== RUNNER || RUNNER.id in lock.components);
  return used.map((component) => {
    const parts = items.filter((item) => isPartOf(item, component, context));
    return { component, parts, row: () => componentRow(context, lock, component, parts, inventory) };
  });
}

/** A file that goes with a skill, and git's hook where there is no git, are worth a row only if something is amiss. */
function shownRow({ project, environment }: SetupContext, component: Component, row: Row): Row[] {
  const isMinor =
    component.kind === 'file' || (component === GIT_HOOK && !repositoryOf(project, environment.variables));
  return isMinor && row.state === 'healthy' ? [] : [row];
}

function tryLock(context: SetupContext): { lock?: Lock; notices: Notice[] } {
  try {
    return { lock: readLock(context), notices: [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { message, location } = error;
    return {
      notices: [
        { kind: 'file', severity: 'error', title: "Tackle's lock cannot be read", message, location },
      ],
    };
  }
}

function withUniqueIds(rows: readonly Row[]): Row[] {
  const uses = new Map<string, number>();
  return rows.map((row) => {
    const use = (uses.get(row.id) ?? 0) + 1;
    uses.set(row.id, use);
    return use === 1 ? row : { ...row, id: `${row.id}#${use}` };
  });
}
