import { locate } from '../base/text';
import { locationOf } from '../inventory/item';
import type { Hook, Inventory, InventoryFile } from '../inventory/model';
import { checkFile } from '../rules/check';
import type { Finding } from '../rules/rule';
import type { Remark } from './model';

/** The rules' errors and warnings, sorted by what they concern. */
export class Verdicts {
  private readonly findings = new Map<InventoryFile | Hook, Finding[]>();

  constructor(readonly inventory: Inventory) {
    for (const finding of inventory.files.flatMap((file) => checkFile(file, inventory))) {
      if (finding.severity === 'info') continue;
      for (const subject of finding.hooks ?? [finding.file]) {
        const list = this.findings.get(subject) ?? [];
        this.findings.set(subject, list);
        list.push(finding);
      }
    }
  }

  onFile(file: InventoryFile): readonly Finding[] {
    return this.findings.get(file) ?? [];
  }

  /** A hook also falls with its settings file. */
  onHook(file: InventoryFile, hook: Hook): readonly Finding[] {
    const dropped = file.kind === 'settings' ? this.onFile(file).find(isError) : undefined;
    return [...(dropped ? [dropped] : []), ...(this.findings.get(hook) ?? [])];
  }

  /** Why the host will not use this although it could, if a setting says so. */
  switchedOff(file: InventoryFile, kind: 'hook' | 'skill' | 'agent', hook?: Hook): Remark | undefined {
    if (hook?.switchedOff)
      return {
        severity: 'info',
        message: 'This hook is switched off.',
        location: locationOf({ file, hook }),
      };
    const name = file.kind === 'settings' ? '' : file.name;
    const path = this.inventory.setups.get(file.host)?.switchedOffBy({ kind, name, scope: file.place.scope });
    if (path === undefined)
      return kind === 'hook' && file.kind !== 'settings' ? this.switchedOff(file, file.kind) : undefined;
    const message =
      kind === 'hook' ? 'A setting switches all hooks off.' : `A setting switches the ${kind} ${name} off.`;
    return { severity: 'info', message, location: { file: path, line: 1, column: 1 } };
  }
}

export function isError({ severity }: Pick<Remark, 'severity'>): boolean {
  return severity === 'error';
}

export function remarkOf({ severity, message, file, span }: Finding): Remark {
  return { severity, message, location: locate(file.source, span.start) };
}
