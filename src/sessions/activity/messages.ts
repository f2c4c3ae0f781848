// What the timeline page and the extension say to each other.
import type { StepContent } from '../steps/shown';
import type { Totals } from '../steps/totals';
import type { Mark } from './mark';
import type { PackedCalls } from './packing';
import type { HookRef, NamedCall, Session } from './step';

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

/** A file's change without its two texts, which only the diff editor needs. A file that a command wrote has no `diff`. */
export interface ShownChange {
  readonly file: string;
  readonly diff?: string;
}

/** Whose changes: those of the call with this key, of the turn with this id, or else of the session. */
export interface ChangeScope {
  readonly key?: number;
  readonly turn?: string;
}

/** The content that the page may ask for as it shows it. It must store none of it. */
export interface Questions {
  step(key: number): Omit<StepContent, 'changes'> & { readonly changes: readonly ShownChange[] };
  /** The first words of each of these turns' prompts. */
  headings(turns: readonly string[]): string[];
  prompt(turn: string): string;
  changes(scope: ChangeScope): ShownChange[];
}

export type ToPage =
  | FeedUpdate<PackedCalls>
  /** Trace Hooks could time the hooks of the `untraced` hosts, and is not on. */
  | { readonly type: 'project'; readonly isInstalled: boolean; readonly untraced: readonly string[] }
  | { readonly type: 'answer'; readonly id: number; readonly answer: unknown }
  /** Without a message, the problem is over. */
  | { readonly type: 'problem'; readonly message?: string };

export type FromPage =
  /** Shows the session with this id. Without one, the page follows the latest session. */
  | { readonly type: 'ready' | 'pick'; readonly id?: string }
  /** The user is reading this session, so no other may take its place. */
  | { readonly type: 'pin'; readonly id: string }
  | { readonly type: 'ask'; readonly id: number; readonly topic: keyof Questions; readonly about: unknown }
  /** Opens what was done to the file in `scope`, or else the file. */
  | { readonly type: 'open'; readonly file: string; readonly scope?: ChangeScope }
  | { readonly type: 'openChanges'; readonly scope: ChangeScope; readonly title: string }
  | { readonly type: 'openHook'; readonly hook: HookRef }
  /** Runs the editor's command of that name on the call with this key. */
  | { readonly type: 'replay' | 'saveAsTest'; readonly key: number }
  | { readonly type: 'chooseSession' | 'export' | 'install' | 'traceHooks' };
