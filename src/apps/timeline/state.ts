import type { Mark } from '../../sessions/activity/mark';
import type { ToPage } from '../../sessions/activity/messages';
import { unpack } from '../../sessions/activity/packing';
import { byStart, type Call, type Session } from '../../sessions/activity/step';
import type { Totals } from '../../sessions/steps/totals';
import { NO_FILTER, type Filter } from './filter';

export interface PageState {
  /** Unset until the extension has said. */
  readonly isInstalled?: boolean;
  readonly untraced?: readonly string[];
  readonly sessions: readonly Session[];
  readonly session?: Session;
  /** The id of the session that was picked or is being read. No other takes its place. */
  readonly pinned?: string;
  /** When any session had last been active, as that one was pinned. */
  readonly pinnedAtMs?: number;
  readonly filter: Filter;
  /** By their start. Unset until the log has been read to its end. */
  readonly calls?: readonly Call[];
  /** The end of a long log, until all of it has come. */
  readonly preview?: Pick<PageState, 'marks'> & { readonly calls: readonly Call[] };
  /** The parts of a long log that have come so far. */
  readonly parts: readonly (readonly Call[])[];
  readonly marks: readonly Mark[];
  /** Unset until the session has been read to its end. */
  readonly totals?: Totals;
  readonly problem?: string;
}

export type Action =
  | Exclude<ToPage, { type: 'answer' }>
  | { readonly type: 'pin' }
  | { readonly type: 'filter'; readonly filter: Filter };

export const INITIAL_STATE: PageState = { sessions: [], filter: NO_FILTER, parts: [], marks: [] };

export function nextState(state: PageState, message: Action): PageState {
  switch (message.type) {
    case 'project':
      return { ...state, isInstalled: message.isInstalled, untraced: message.untraced };
    case 'sessions':
      return {
        ...state,
        sessions: message.sessions,
        session: message.sessions.find(({ id }) => id === state.session?.id) ?? state.session,
      };
    case 'pin':
      return { ...state, pinned: state.session?.id, pinnedAtMs: state.sessions[0]?.lastActiveMs };
    case 'filter':
      return { ...state, filter: message.filter };
    case 'show': {
      const pinned = message.isPinned ? message.session?.id : undefined;
      return {
        ...state,
        session: state.sessions.find(({ id }) => id === message.session?.id) ?? message.session,
        pinned,
        pinnedAtMs: state.sessions[0]?.lastActiveMs,
        filter: pinned && pinned === state.pinned ? state.filter : NO_FILTER,
        calls: undefined,
        preview: undefined,
        parts: [],
        marks: [],
        totals: undefined,
      };
    }
    case 'preview': {
      // Its keys count from the middle of the log, and must not pass for the real ones.
      const calls = unpack(message.calls).map((call) => ({ ...call, key: -1 - call.key }));
      return { ...state, preview: { calls, marks: message.marks } };
    }
    case 'changes': {
      const parts = [...state.parts, unpack(message.calls)];
      if (!message.isWhole) return { ...state, parts };
      return {
        ...state,
        calls: merged([state.calls ?? [], ...parts]),
        preview: undefined,
        parts: [],
        marks: message.marks ?? state.marks,
      };
    }
    case 'totals':
      return { ...state, totals: message.totals };
    case 'problem':
      return { ...state, problem: message.message };
  }
}

/** The session that has been at work since this one was pinned, if it is another. */
export function newerSession({
  sessions: [latest],
  pinned,
  pinnedAtMs = Infinity,
}: PageState): Session | undefined {
  return pinned && latest && latest.id !== pinned && latest.lastActiveMs > pinnedAtMs ? latest : undefined;
}

function merged(parts: readonly (readonly Call[])[]): Call[] {
  const byKey: Call[] = [];
  for (const part of parts) for (const call of part) byKey[call.key] = call;
  // Some keys are of calls that the log has only hinted at.
  return byKey.filter(Boolean).sort(byStart);
}
