import { switchOf } from '../../../analysis/inventory/activation';
import { fieldsOf, isLoaded } from '../../../analysis/inventory/fields';
import type { Item } from '../../../analysis/inventory/item';
import type { Definition, Inventory } from '../../../analysis/inventory/model';
import { readingsOf } from '../../../analysis/inventory/readers';
import { HOSTS } from '../../../hosts';
import type { Host } from '../../../hosts/host';
import { Refusal } from '../../../platform/errors';
import { stampOf } from '../../components/stamp';
import { copyAgent } from './agent';
import type { Copy } from './copy';
import { copySkill } from './skill';

export { copyAsText, type Copy } from './copy';

/** The hosts that do not look at this skill or agent. */
export function hostsToCopyTo(inventory: Inventory, item: Item): Host[] {
  if (item.hook || !sourceOf(inventory, item.file)?.host.porting) return [];
  const readers = readingsOf(item.file, inventory).map(({ host }) => host);
  return Object.values(HOSTS).filter((host) => host.porting && !readers.includes(host));
}

/** Converts a skill or agent for another host, in the scope that it has. It writes nothing. */
export function copyToHost(inventory: Inventory, item: Item, host: Host): Copy {
  const file = item.hook ? undefined : sourceOf(inventory, item.file);
  if (!file)
    throw new Refusal('Tackle copies your own skills and agents, once a host loads them with their keys.');
  if (readingsOf(file, inventory).some((each) => each.host === host))
    throw new Refusal(`${host.title} already reads this ${file.kind}.`);
  const copy = (file.kind === 'skill' ? copySkill : copyAgent)(inventory, file, host);
  if (!switchOf({ file }, inventory)) return copy;
  return {
    ...copy,
    widened: [`It is switched off in ${file.host.title}, but the copy is on.`, ...copy.widened],
  };
}

/** The reading to copy from. Of a file that its host misreads, nobody knows what limits it was meant to have. */
function sourceOf(inventory: Inventory, file: Definition): Definition | undefined {
  if (file.place.plugin ?? file.place.inCollection ?? stampOf(file.source.text)) return undefined;
  return readingsOf(file, inventory).find((each) => {
    const { problem, cutOff } = each.frontmatter;
    return isLoaded(each) && !problem && !cutOff && fieldsOf(each)?.type !== 'array';
  });
}
