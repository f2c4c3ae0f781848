import { locate } from '../base/text';
import { manifestError } from '../firing/obstacles';
import { locationOf, type Item } from '../inventory/item';
import type { Hook, Inventory, InventoryFile } from '../inventory/model';
import { checkFile } from '../rules/check';
import type { Finding } from '../rules/rule';
import type { Remark } from './model';

/** The rules' errors and warnings, by what they concern. A file is checked when it is first asked about. */
export class Verdicts {
  private readonly files = new Map<InventoryFile, Map<InventoryFile | Hook, Finding[]>>();

  constructor(readonly inventory: Inventory) {}

  /** An item also falls with its plugin, and a hook with its settings file. */
  on({ file, hook }: Item): readonly Finding[] {
    const dropped = manifestError(file, this.inventory) ?? (hook && this.dropping(file));
    return [...(dropped ? [dropped] : []), ...(this.findingsIn(file).get(hook ?? file) ?? [])];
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

  /** Why the host will not use this although it could. A hook also goes off with the skill or agent that holds it. */
  switchedOff(item: Item): Remark | undefined {
    const { file, hook } = item;
    if (hook?.switchedOff)
      return { severity: 'info', message: 'This hook is switched off.', location: locationOf(item) };
    const offBy = (kind: 'hook' | 'skill' | 'agent', name: string, what: string): Remark | undefined => {
      const path = this.inventory.setups
        .get(file.host)
        ?.switchedOffBy({ kind, name, scope: file.place.scope });
      return path
        ? {
            severity: 'info',
            message: `A setting switches ${what} off.`,
            location: { file: path, line: 1, column: 1 },
          }
        : undefined;
    };
    return (
      (hook && offBy('hook', '', 'all hooks')) ??
      (file.kind === 'settings' ? undefined : offBy(file.kind, file.name, `the ${file.kind} ${file.name}`))
    );
  }

  private findingsIn(file: InventoryFile): Map<InventoryFile | Hook, Finding[]> {
    const known = this.files.get(file);
    if (known) return known;
    const bySubject = new Map<InventoryFile | Hook, Finding[]>();
    for (const finding of checkFile(file, this.inventory).filter(({ severity }) => severity !== 'info')) {
      for (const subject of finding.hooks ?? [file]) {
        if (!bySubject.has(subject)) bySubject.set(subject, []);
        bySubject.get(subject)?.push(finding);
      }
    }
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
