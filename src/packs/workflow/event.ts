import type { Transition } from '../tasks/transitions';
import type { HookName } from './catalogue';

/** What sets a hook off. It is plain data, since another process may be the one to act on it. */
export interface WorkflowEvent {
  readonly hook: HookName;
  /** The task, story or epic that it is about. */
  readonly id?: string;
  /** The task whose end has brought that of the story or epic. */
  readonly by?: string;
  readonly notes?: string;
  /** For on-error, what went wrong. */
  readonly failure?: string;
}

const HOOK_OF: Readonly<Record<Transition['kind'], HookName>> = {
  started: 'pre-task',
  done: 'post-task',
  failed: 'on-error',
  blocked: 'on-blocker',
  'story-done': 'post-story',
  'epic-done': 'post-epic',
};

export function eventsOf(transitions: readonly Transition[]): WorkflowEvent[] {
  const last = transitions.findLast(({ kind }) => kind === 'done');
  return transitions.map(({ kind, id, text }) => {
    const hook = HOOK_OF[kind];
    if (kind === 'failed') return { hook, id, failure: text };
    return isBoundary(hook)
      ? { hook, id, by: last?.id, notes: text ?? last?.text }
      : { hook, id, notes: text };
  });
}

/** Whether its failure means that a task is not done. */
export function isEnding(hook: HookName): boolean {
  return hook === 'post-task' || isBoundary(hook);
}

export function isBoundary(hook: HookName): boolean {
  return hook === 'post-story' || hook === 'post-epic';
}
