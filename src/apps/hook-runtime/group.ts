import type { Envelope } from '../../hosts/envelope';
import type { Board } from '../../packs/tasks/board';
import type { WorkingTree } from '../../platform/git/working-tree';
import type { Fields } from '../../platform/unknown';

/** What the scripts of one event share while they run in one process. */
export interface Group {
  /** Standard input, which can be read only once. */
  readonly input: Promise<string>;
  /** Takes a script's answer, in place of standard output. */
  add(answer: Promise<Fields | undefined>): void;
  /** The length of the answers so far. */
  saidLength: number;
  event?: Envelope;
  tree?: WorkingTree;
  board?: Board;
}

/** Each bundle has its own copy of this module, so the group is kept where all of them find it. */
export const shared = globalThis as { tackleGroup?: Group };
