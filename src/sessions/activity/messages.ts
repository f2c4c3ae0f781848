// What the timeline page and the extension say to each other.
import type { Totals } from '../steps/totals';
import type { Mark } from './mark';
import type { PackedCalls } from './packing';
import type { NamedCall, Session } from './step';

/** What a feed tells. */
export type FeedUpdate<Calls = readonly NamedCall[]> =
  | { readonly type: 'sessions'; readonly sessions: readonly Session[] }
  /** Starts over with another session, or with none. */
  | { readonly type: 'show'; readonly session?: Session; readonly isPinned: boolean }
  /** The end of a long log, to show while all of it is read. */
  | { readonly type: 'preview'; readonly calls: Calls; readonly marks: readonly Mark[] }
  /** The calls that are new or different and, if any is new, all the marks. A long log comes in several parts. */
  | {
      readonly type: 'changes';
      readonly calls: Calls;
      readonly marks?: readonly Mark[];
      readonly isWhole: boolean;
    }
  | { readonly type: 'totals'; readonly totals: Totals };

export type ToPage =
  | FeedUpdate<PackedCalls>
  | { readonly type: 'project'; readonly isInstalled: boolean }
  /** Without a message, the problem is over. */
  | { readonly type: 'problem'; readonly message?: string };

export type FromPage =
  | { readonly type: 'ready' }
  /** Without an id, the page follows the latest session. */
  | { readonly type: 'pick'; readonly id?: string }
  | { readonly type: 'open'; readonly file: string }
  /** Runs the editor's command of that name on the call with this key. */
  | { readonly type: 'replay' | 'saveAsTest'; readonly key: number }
  | { readonly type: 'export' }
  | { readonly type: 'install' };
