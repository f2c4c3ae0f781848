// Asks the rules about something before it is written, so that authoring keeps no copy of them.
import { parseJson } from '../../formats/json';
import { decode } from '../../platform/text-file';
import type { Fields } from '../../platform/unknown';
import type { Host, ConfigSource } from '../../hosts/host';
import { hooksIn } from '../../analysis/inventory/hook-table';
import type { Definition, Inventory, InventoryFile } from '../../analysis/inventory/model';
import { keysOf } from '../../analysis/inventory/reading';
import { shellFor } from '../../analysis/inventory/shell-for';
import { checkFile } from '../../analysis/rules/check';
import type { Finding } from '../../analysis/rules/rule';
import { documentWith } from './settings';

/** The errors and warnings of a settings file that holds only this entry. */
export function tryHook(
  inventory: Inventory,
  host: Host,
  place: ConfigSource,
  event: string,
  entry: Fields,
): Finding[] {
  const source = decode(place.path, Buffer.from(documentWith(host, event, entry)));
  const { root } = parseJson(source.text);
  const { hooks } = hooksIn(
    source.text,
    root,
    shellFor(inventory, host, { place, name: event, path: place.path }),
    host,
  );
  return faultsOf({ kind: 'settings', host, place, source, root, hooks }, inventory);
}

export function tryDefinition(
  inventory: Inventory,
  file: Pick<Definition, 'kind' | 'host' | 'place' | 'name'>,
  path: string,
  text: string,
): Finding[] {
  const source = decode(path, Buffer.from(text));
  return faultsOf(
    { ...file, source, frontmatter: keysOf(source, file.host.definitionFacts[file.kind].syntax), hooks: [] },
    inventory,
  );
}

function faultsOf(file: InventoryFile, inventory: Inventory): Finding[] {
  return checkFile(file, inventory).filter(({ severity }) => severity !== 'info');
}
