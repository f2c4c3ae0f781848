// The one answer to "will it run?", for the health tree, What fires?, dry runs and the doctor.
import { projectRelative } from '../../platform/paths';
import { awaitsTrust, stepToApprove, switchOf } from '../inventory/activation';
import { perHost, shadowedBy } from '../inventory/definitions';
import { fieldsOf, isLoaded } from '../inventory/fields';
import { locationOf, type Item } from '../inventory/item';
import type { Inventory, InventoryFile } from '../inventory/model';
import { itemReadings } from '../inventory/readers';
import type { Finding } from '../rules/rule';
import { shown } from '../rules/shown';
import { findingsOn, stoppingFinding } from './findings';
import { isError, remarkOf, type Remark } from './remark';

/** Something that keeps a host from using a hook, skill or agent, whatever happens in the session. */
export interface Obstacle {
  /** A `duplicate` is a second path to a file that the host does use. */
  readonly kind: 'off' | 'fault' | 'duplicate' | 'untrusted' | 'unapproved';
  /** A sentence that stands alone. */
  readonly reason: string;
  /** The same for a row, which links to the place. */
  readonly remark: Remark;
  readonly finding?: Finding;
}

/** A skill's row asks twice, and there may be thousands. */
const knownOf = perHost(() => new Map<InventoryFile, Obstacle[]>());

/** For the item's own host, from the first to remove to the last. */
export function obstaclesTo(item: Item, inventory: Inventory): readonly Obstacle[] {
  const known = item.hook ? undefined : knownOf(item.file.host, inventory);
  const obstacles =
    known?.get(item.file) ??
    [switchedOff, fault, duplicate, untrusted, unapproved].flatMap((find) => find(item, inventory) ?? []);
  known?.set(item.file, obstacles);
  return obstacles;
}

export function whyNotRun(item: Item, inventory: Inventory): string | undefined {
  return obstaclesTo(item, inventory)[0]?.reason;
}

/** Whether it goes once the user trusts the folder or approves the item. */
export function awaitsUser({ kind }: Obstacle): boolean {
  return kind === 'untrusted' || kind === 'unapproved';
}

function switchedOff(item: Item, inventory: Inventory): Obstacle | undefined {
  if (item.hook?.switchedOff) {
    const remark = {
      severity: 'info',
      message: 'This hook is switched off.',
      location: locationOf(item),
    } as const;
    return { kind: 'off', reason: 'It is switched off.', remark };
  }
  const off = switchOf(item, inventory);
  if (!off) return undefined;
  const isShared = itemReadings(item, inventory).length > 1;
  const file = shown(off.path, inventory);
  const message = `A setting switches ${off.what} off${isShared ? ` in ${item.file.host.title}` : ''}: ${off.key} in ${file}.`;
  return {
    kind: 'off',
    reason: `${file} switches ${off.what} off.`,
    remark: { severity: 'info', message, location: { file: off.path, line: 1, column: 1 } },
  };
}

function fault(item: Item, inventory: Inventory): Obstacle | undefined {
  const { file, hook } = item;
  const finding = stoppingFinding(item, inventory);
  if (finding && (hook ?? finding.shortMessage)) {
    const { message, location } = remarkOf(finding);
    const place = `${projectRelative(inventory.project, location.file)}:${location.line}`;
    return obstacle('fault', item, finding.shortMessage ?? `${message} (${place})`, finding);
  }
  if (file.kind === 'settings') return undefined;
  const cause = finding ?? findingsOn({ file }, inventory).find(isError);
  const { host, kind, name } = file;
  if (finding || !isLoaded(file))
    return obstacle('fault', item, `${host.title} does not load the ${kind} ${name}.`, cause);
  return hook && !fieldsOf(file)
    ? obstacle('fault', item, `${host.title} cannot read the frontmatter that holds it.`, cause)
    : undefined;
}

function duplicate(item: Item, inventory: Inventory): Obstacle | undefined {
  const { file } = item;
  const winner = file.kind === 'settings' ? undefined : shadowedBy(file, inventory)?.source.path;
  if (!winner || inventory.disk.realPath(winner) !== inventory.disk.realPath(file.source.path))
    return undefined;
  const other = projectRelative(inventory.project, winner);
  return obstacle('duplicate', item, `${file.host.title} loads the same file as ${other}.`);
}

function untrusted(item: Item, inventory: Inventory): Obstacle | undefined {
  const { host, kind, place } = item.file;
  if (item.hook && kind === 'agent' && place.scope === 'project' && !inventory.setups.get(host)?.trusted)
    return obstacle(
      'untrusted',
      item,
      `A project agent's hooks fire only once this folder is trusted in ${host.title}.`,
    );
  return awaitsTrust(item, inventory)
    ? obstacle('untrusted', item, `${host.title} leaves it out until this folder is trusted.`)
    : undefined;
}

/** Tackle never takes this step for the user. */
function unapproved(item: Item, inventory: Inventory): Obstacle | undefined {
  const step = stepToApprove(item, inventory);
  return step === undefined ? undefined : obstacle('unapproved', item, step);
}

function obstacle(kind: Obstacle['kind'], item: Item, reason: string, finding?: Finding): Obstacle {
  const remark = finding ? remarkOf(finding) : { message: reason, location: locationOf(item) };
  return { kind, reason, finding, remark: { ...remark, severity: 'warning' } };
}
