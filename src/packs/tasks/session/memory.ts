import { SessionStore } from '../../../sessions/store';

/** What the task hooks of one session tell each other. */
export interface TaskMemory {
  readonly start?: { readonly time: string };
  /** How far the reminder has read the session's activity log. */
  readonly offset?: number;
  /** The tasks and files that have been pointed out, and are not to be again. */
  readonly told?: readonly string[];
  /** What the user saw when the turn ended, and the agent has yet to hear. */
  readonly forAgent?: { readonly ids: readonly string[]; readonly files: readonly string[] };
}

export const taskMemory = new SessionStore<TaskMemory>('tasks');
