import type { ToPage } from '../activity/messages';
import { type SessionInfo, type Step } from '../activity/step';

export interface State {
  /** Unset until the extension has said. */
  readonly isInstalled?: boolean;
  readonly sessions: readonly SessionInfo[];
  readonly session?: SessionInfo;
  readonly isPinned: boolean;
  readonly steps: readonly Step[];
  readonly problem?: string;
}

export const INITIAL_STATE: State = { sessions: [], isPinned: false, steps: [] };

export function nextState(state: State, message: ToPage): State {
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
        steps: [],
      };
    case 'steps': {
      const changed = new Set(message.steps.map(({ id }) => id));
      return {
        ...state,
        steps: [...state.steps.filter(({ id }) => !changed.has(id)), ...message.steps].sort((a, b) =>
          a.startedAt.localeCompare(b.startedAt),
        ),
      };
    }
    case 'problem':
      return { ...state, problem: message.message };
  }
}
