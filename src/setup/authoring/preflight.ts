// Asks the rules about something before it is written, so that authoring keeps no copy of them.
import type { Candidate } from '../../analysis/inventory/discover';
import type { Inventory } from '../../analysis/inventory/model';
import { parseFile } from '../../analysis/inventory/scan';
import { checkFile } from '../../analysis/rules/check';
import type { Finding } from '../../analysis/rules/rule';
import type { Host } from '../../hosts/host';
import { decode } from '../../platform/text-file';

/** The errors and warnings that a file with this text would get. */
export function preflight(inventory: Inventory, host: Host, candidate: Candidate, text: string): Finding[] {
  const file = parseFile(inventory, host, candidate, decode(candidate.path, Buffer.from(text)));
  return checkFile(file, inventory).filter(({ severity }) => severity !== 'info');
}
