import type { TreePath } from '../base/tree';
import type { Place } from './host';

/** A file of which the host takes only some hooks. */
export interface HookPlace extends Place {
  /** The path to the object that holds the `hooks` table, where that is not the top of the file. */
  readonly within?: TreePath;
  /** The events for which another file's hooks run in place of these. */
  readonly replacedEvents?: readonly string[];
}
