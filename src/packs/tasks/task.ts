import type { Span } from '../../platform/text';

/** In the order in which lists show them. */
export const STATUSES = ['in_progress', 'pending', 'blocked', 'done'] as const;
export const PRIORITIES = ['high', 'medium', 'low'] as const;
export const TYPES = ['feature', 'bug', 'chore', 'spike', 'test', 'research', 'story', 'epic'] as const;

export type TaskStatus = (typeof STATUSES)[number];
export type Priority = (typeof PRIORITIES)[number];
export type TaskType = (typeof TYPES)[number];

/** A task's frontmatter. The board has the last word on its status. */
export interface Task {
  /** Its file's name in the tasks folder. */
  readonly name: string;
  readonly id: string;
  readonly title: string;
  readonly status: TaskStatus;
  readonly priority: Priority;
  readonly type: TaskType;
  readonly story?: string;
  readonly epic?: string;
  readonly blockedBy: readonly string[];
  /** Why it is blocked, where no other task is the cause. */
  readonly reason?: string;
  readonly files: readonly string[];
  readonly created?: string;
  readonly started?: string;
  readonly completed?: string;
  /** The tasks with which a story or epic was last done, so that its boundary is passed once in all clones. */
  readonly closedWith?: readonly string[];
}

/** Why a file is no task. */
export interface BadFile {
  readonly name: string;
  readonly message: string;
  readonly span: Span;
  /** As far as they can be made out. What waits for this task must go on waiting. */
  readonly links?: Partial<Record<'id' | 'story' | 'epic', string>>;
}

export function isTaskFile(name: string): boolean {
  return /^(?!\.|readme\.md$).*\.md$/i.test(name);
}

/** The higher priority first, and then the older. */
export function byUrgency(a: Task, b: Task): number {
  const [first = '', second = ''] = [a.created, b.created];
  return (
    PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
    Number(first > second) - Number(first < second)
  );
}

export function formatStatus(status: TaskStatus): string {
  return status.replace('_', ' ');
}
