// The rules' findings by what they concern, whatever the project's configuration hides.
import { grouped } from '../../platform/grouped';
import type { Hook, Inventory, InventoryFile } from '../inventory/model';
import { allFindingsIn } from '../rules/check';
import { isManifest } from '../rules/hooks/support/table';
import type { Finding } from '../rules/rule';

interface Subject {
  readonly file: InventoryFile;
  /** Unset for the file as a whole. */
  readonly hook?: Hook;
}

// Each scan makes its own files, so neither goes stale.
const byFile = new WeakMap<InventoryFile, Map<InventoryFile | Hook, Finding[]>>();
const essentials = new WeakMap<Inventory, InventoryFile[]>();

export function findingsOn({ file, hook }: Subject, inventory: Inventory): readonly Finding[] {
  const bySubject =
    byFile.get(file) ??
    grouped<Finding, InventoryFile | Hook>(allFindingsIn(file, inventory), ({ hooks }) => hooks ?? [file]);
  byFile.set(file, bySubject);
  return bySubject.get(hook ?? file) ?? [];
}

/** Whether a finding says that its subject will not act as written. An error does, also where it is set to warn. */
export function castsDoubt({ severity, isSuspect }: Finding): boolean {
  return severity === 'error' || isSuspect === true;
}

/** A hook also stops with the file that holds it, a file with its plugin, and all with a host that cannot start. */
export function stoppingFinding({ file, hook }: Subject, inventory: Inventory): Finding | undefined {
  return [
    ...neededBy(file, inventory).map((each) => ({ file: each })),
    { file },
    ...(hook ? [{ file, hook }, ...loadedWith(file, inventory).map((each) => ({ file: each }))] : []),
  ]
    .map((subject) => findingsOn(subject, inventory).find(({ stops }) => stops))
    .find(Boolean);
}

/** The host would rather run none of a plugin's hooks than run them without their guard. */
function loadedWith({ host, place }: InventoryFile, { files }: Inventory): InventoryFile[] {
  if (!place.format?.loadsWithSiblings) return [];
  const isGuard = ({ event }: Hook): boolean => host.hookFacts.events.get(event.key)?.strict === true;
  const parses = (file: InventoryFile): boolean =>
    file.kind === 'settings' && !file.problem && !file.source.bom;
  return files.filter(
    (file) =>
      parses(file) &&
      file.place.plugin === place.plugin &&
      file.place.format?.loadsWithSiblings &&
      file.hooks.some(isGuard),
  );
}

function neededBy({ host, place: { plugin } }: InventoryFile, inventory: Inventory): InventoryFile[] {
  const all =
    essentials.get(inventory) ??
    inventory.files.filter((file) => isManifest(file) || file.place.format?.isVital);
  essentials.set(inventory, all);
  return all.filter((file) => file.host === host && (!file.place.plugin || file.place.plugin === plugin));
}
