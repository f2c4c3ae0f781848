import { grouped } from '../../platform/grouped';
import { locate } from '../../platform/text';
import { manifestError } from '../../analysis/simulation/obstacles';
import { itemReadings } from '../../analysis/inventory/readers';
import { locationOf, type Item } from '../../analysis/inventory/item';
import type { Hook, Inventory, InventoryFile } from '../../analysis/inventory/model';
import {
  forHostsInUse,
  isOnlyOthersHost,
  stepToApprove,
  switchOf,
} from '../../analysis/inventory/activation';
import { checkFile } from '../../analysis/rules/check';
import type { Finding } from '../../analysis/rules/rule';
import type { Remark } from './model';

/** The rules' errors and warnings, by what they concern. A file is checked when it is first asked about. */
export class Verdicts {
  private readonly files = new Map<InventoryFile, Map<InventoryFile | Hook, Finding[]>>();

  constructor(readonly inventory: Inventory) {}

  /** An item also falls with its plugin, and a hook with its settings file. A host that has it off has no say. */
  on(item: Item): readonly Finding[] {
    const readings = itemReadings(item, this.inventory);
    const judges = readings.length > 1 ? readings.filter((each) => !this.offIn(each)) : readings;
    return judges.flatMap(({ file, hook }) => {
      const dropped = manifestError(file, this.inventory) ?? (hook && this.dropping(file));
      return [...(dropped ? [dropped] : []), ...(this.findingsIn(file).get(hook ?? file) ?? [])];
    });
  }

  /** The step that the user must take before the host uses this. Tackle never takes it for them. */
  awaitingApproval(item: Item): Remark | undefined {
    const [message] = forHostsInUse(item, this.inventory).flatMap((each) => {
      const step = stepToApprove(each, this.inventory);
      return step === undefined || isOnlyOthersHost(each.file.host, this.inventory) ? [] : step;
    });
    return message === undefined ? undefined : { severity: 'warning', message, location: locationOf(item) };
  }

  /** The error for which the host drops a whole settings file. */
  dropping(file: InventoryFile): Finding | undefined {
    return file.kind === 'settings' ? this.findingsIn(file).get(file)?.find(isError) : undefined;
  }

  onSettingsAt(paths: readonly string[]): Finding[] {
    return this.inventory.files
      .filter(({ source }) => paths.includes(source.path))
      .flatMap((file) => this.dropping(file) ?? []);
  }

  /** Why no host will use this although it could. */
  switchedOff(item: Item, remarks = this.switches(item)): Remark | undefined {
    return remarks.length === forHostsInUse(item, this.inventory).length ? remarks[0] : undefined;
  }

  /** One for each host that has it off. */
  switches(item: Item): Remark[] {
    return forHostsInUse(item, this.inventory).flatMap((each) => this.offIn(each) ?? []);
  }

  private offIn(item: Item): Remark | undefined {
    if (item.hook?.switchedOff)
      return { severity: 'info', message: 'This hook is switched off.', location: locationOf(item) };
    const off = switchOf(item, this.inventory);
    const where = itemReadings(item, this.inventory).length > 1 ? ` in ${item.file.host.title}` : '';
    return (
      off && {
        severity: 'info',
        message: `A setting switches ${off.what} off${where}.`,
        location: { file: off.path, line: 1, column: 1 },
      }
    );
  }

  private findingsIn(file: InventoryFile): Map<InventoryFile | Hook, Finding[]> {
    const known = this.files.get(file);
    if (known) return known;
    const faults = checkFile(file, this.inventory).filter(({ severity }) => severity !== 'info');
    const bySubject = grouped<Finding, InventoryFile | Hook>(faults, ({ hooks }) => hooks ?? [file]);
    this.files.set(file, bySubject);
    return bySubject;
  }
}

export function isError({ severity }: Pick<Remark, 'severity'>): boolean {
  return severity === 'error';
}

export function remarkOf({ severity, message, file, span }: Finding): Remark {
  return { severity, message, location: locate(file.source, span.start) };
}
