import { Refusal } from '../base/errors';
import { componentsOf } from '../components/catalogue';
import type { Context } from '../components/context';
import { readLock, type Lock } from '../components/lock';
import { scan } from '../inventory/scan';
import { componentRow } from './component-row';
import { inventoryRows } from './inventory-rows';
import type { Health, Notice, Row } from './model';
import { fileNotices, installNotices, trustNotices } from './notices';
import { Verdicts } from './verdicts';

const SCOPES = ['project', 'local', 'user', 'plugin'];

/** Whether each hook, skill and agent of a project works. It reads files, and runs none. */
export function healthOf(context: Context): Health {
  const inventory = scan(context);
  const verdicts = new Verdicts(inventory);
  const { lock, notices: lockNotices } = tryLock(context);
  const components = lock
    ? componentsOf(lock.packs).map((each) => componentRow(context, lock, each, verdicts))
    : [];
  const others = inventoryRows(verdicts, new Set(components.map(({ path }) => path))).sort(
    (a, b) => SCOPES.indexOf(a.scope) - SCOPES.indexOf(b.scope),
  );
  return {
    project: context.project,
    isInstalled: lock !== undefined || lockNotices.length > 0,
    rows: withUniqueIds([...components, ...others]),
    notices: [
      ...lockNotices,
      ...fileNotices(verdicts),
      ...(lock ? installNotices(context) : []),
      ...trustNotices(inventory),
    ],
  };
}

function tryLock(context: Context): { lock?: Lock; notices: Notice[] } {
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
