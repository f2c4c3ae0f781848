import type { Mark } from '../../sessions/activity/mark';
import type { ToPage } from '../../sessions/activity/messages';
import { unpack } from '../../sessions/activity/packing';
import { byStart, type Call, type Session } from '../../sessions/activity/step';
import type { Totals } from '../../sessions/steps/totals';

export interface PageState {
  /** Unset until the extension has said. */
  readonly isInstalled?: boolean;
  readonly sessions: readonly Session[];
  readonly session?: Session;
  readonly isPinned: boolean;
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

export const INITIAL_STATE: PageState = { sessions: [], isPinned: false, parts: [], marks: [] };

export function nextState(state: PageState, message: ToPage): PageState {
  switch (message.type) {
    case 'project':
      return { ...state, isInstalled: message.isInstalled };
    case 'sessions':
      return { ...state, sessions: message.sessions };
    case 'show':
      return {
        ...state,
        session: message.session,
        isPinned: message.isPinned,
        calls: undefined,
        preview: undefined,
        parts: [],
        marks: [],
        totals: undefined,
      };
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

function merged(parts: readonly (readonly Call[])[]): Call[] {
  const byKey: Call[] = [];
  for (const part of parts) for (const call of part) byKey[call.key] = call;
  // Some keys are of calls that the log has only hinted at.
  return byKey.filter(Boolean).sort(byStart);
}
