import type { Envelope } from '../../hosts/envelope';
import { WorkingTree } from '../../platform/git/working-tree';
import { shared, type Group } from './group';

/** The scripts of one event ask git once between them. */
export function treeOf({ projectPath }: Envelope): WorkingTree {
  const holder: Pick<Group, 'tree'> = shared.tackleGroup ?? {};
  return (holder.tree ??= new WorkingTree(projectPath));
}
