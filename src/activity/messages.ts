// What the timeline page and the extension say to each other.
import type { SessionInfo, Step } from './step';

export type ToPage =
  | { readonly type: 'project'; readonly isInstalled: boolean }
  | { readonly type: 'sessions'; readonly sessions: readonly SessionInfo[] }
  /** Starts over with another session, or with none. */
  | { readonly type: 'show'; readonly session?: SessionInfo; readonly isPinned: boolean }
  | { readonly type: 'steps'; readonly steps: readonly Step[] }
  /** Without a message, the problem is over. */
  | { readonly type: 'problem'; readonly message?: string };

export type FromPage =
  | { readonly type: 'ready' }
  /** Without a key, the page follows the latest session. */
  | { readonly type: 'pick'; readonly key?: string }
  | { readonly type: 'open'; readonly file: string }
  | { readonly type: 'install' };
