// An item's obstacles and findings, summed up over the hosts that read it and as the project's configuration wants them.
import type { HostId } from '../../hosts/registry';
import { forHostsInUse, isOnlyOthersHost, isSetUp } from '../inventory/activation';
import type { Item } from '../inventory/item';
import type { Inventory, InventoryFile } from '../inventory/model';
import { itemReadings } from '../inventory/readers';
import { asConfigured } from '../rules/check';
import type { Finding } from '../rules/rule';
import { castsDoubt, findingsOn } from './findings';
import { obstaclesTo, type Obstacle } from './obstacles';
import { isError, type Remark } from './remark';

export interface ItemStatus {
  /** One for each host in use that has it switched off. */
  readonly switches: readonly Remark[];
  /** Set where all of them have. */
  readonly off?: Remark;
  /** Its errors and warnings, and those that stop it from around it. A host that has it off has no say. */
  readonly findings: readonly Finding[];
  /** Those of them that say that it will not act as written. */
  readonly doubts: readonly Finding[];
  /** Why a host that has it on does not use it. To hide a finding changes nothing of that. */
  readonly blocker?: Obstacle;
  /** The hosts in use that have one. */
  readonly blocked: readonly HostId[];
}

export function statusOf(item: Item, inventory: Inventory): ItemStatus {
  const readings = itemReadings(item, inventory).map((reading) => {
    const obstacles = obstaclesTo(reading, inventory);
    const off = obstacles.find(({ kind }) => kind === 'off');
    // A folder that is not trusted has a notice of its own, and a teammate's host waits for nobody here.
    const blocker = obstacles.find(
      ({ kind }) =>
        kind === 'fault' || (kind === 'unapproved' && !isOnlyOthersHost(reading.file.host, inventory)),
    );
    return { reading, off, blocker };
  });
  const hosts = forHostsInUse(item, inventory).map(({ file }) => file.host);
  const inUse = readings.filter(({ reading }) => hosts.includes(reading.file.host));
  const switches = inUse.flatMap(({ off }) => off?.remark ?? []);
  const judges = readings.filter(({ off }) => !off || readings.length === 1);
  const findings = judges.flatMap(({ reading, blocker }) => {
    const own = findingsOn(reading, inventory);
    return blocker?.finding && !own.includes(blocker.finding) ? [blocker.finding, ...own] : own;
  });
  // Where nothing tells which host is used, it may be one that takes the file.
  const isDisputed =
    !hosts.some((host) => isSetUp(host, inventory)) && judges.some(({ blocker }) => !blocker);
  const blocked = isDisputed ? [] : inUse.filter((each) => each.blocker && judges.includes(each));
  const shown = (some: readonly Finding[]): Finding[] =>
    asConfigured(some, inventory).filter(({ severity }) => severity !== 'info');
  return {
    switches,
    off: switches.length === inUse.length ? switches[0] : undefined,
    findings: shown(findings),
    doubts: shown(findings.filter(castsDoubt)),
    blocker: blocked[0]?.blocker,
    blocked: blocked.map(({ reading }) => reading.file.host.id),
  };
}

/** The blocker in words, unless one of the findings says the same. */
export function blockerRemarks({ blocker, findings }: ItemStatus): Remark[] {
  const isSaid = findings.some(({ message }) => message === blocker?.remark.message);
  return blocker && !isSaid ? [blocker.remark] : [];
}

/** An error of a settings file as a whole, which may have no hook whose row could show it. */
export function settingsError(file: InventoryFile, inventory: Inventory): Finding | undefined {
  return file.kind === 'settings'
    ? asConfigured(findingsOn({ file }, inventory), inventory).find(isError)
    : undefined;
}

export function settingsErrorsAt(paths: readonly string[], inventory: Inventory): Finding[] {
  return inventory.files
    .filter(({ source }) => paths.includes(source.path))
    .flatMap((file) => settingsError(file, inventory) ?? []);
}
