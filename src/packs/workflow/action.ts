import type { ProjectContext } from '../../hosts/host';
import type { AuditFinding } from '../context/audit/audit';
import type { Board } from '../tasks/board';
import type { Claims } from '../tasks/claims';
import type { ContentCheck } from '../tasks/files/settle';
import type { Task } from '../tasks/task';
import type { TaskChange } from '../tasks/transaction';
import type { WorkflowEvent } from './event';
import type { ActionRun, RunStatus } from './history';
import type { Journal } from './journal';
import type { Settings } from './settings';

export interface ActionOutcome {
  readonly status: RunStatus;
  /** One line, for the history too. It never holds a command's output. */
  readonly message?: string;
  /** More, only for the agent or user who is there to read it. */
  readonly detail?: string;
  /** Set where the message is for the history alone, as it tells nobody anything new. */
  readonly isRoutine?: boolean;
}

export type ActionResult = ActionOutcome & ActionRun;

/** What all hooks of one firing share. */
export interface WorkflowContext extends ProjectContext {
  readonly settings: Settings;
  readonly session?: string;
  readonly signal?: AbortSignal;
  readonly journal: Journal;
  /** It is handed in, so that git's pre-commit hook, which commits nothing, need not load it. */
  readonly unexplained?: ContentCheck;
  /** The digests of the task's files that its actions have rewritten. */
  readonly rewrites: Map<string, string>;
  /** Changes tasks. The hooks that this sets off fire after the present one. */
  readonly change: (change: TaskChange) => Promise<Board>;
}

/** What an action works with. */
export interface ActionContext extends WorkflowContext {
  readonly name: string;
  readonly event: WorkflowEvent;
  readonly board: Board;
  /** The task, story or epic that the hook is about. */
  readonly subject?: Task;
  /** The subject or, at the end of a story or epic, its task that was finished last. */
  readonly task?: Task;
  readonly claims: Claims;
  /** Where the task's work is: the project, or its folder in the worktree that the agent has entered. */
  readonly checkout: string;
  readonly earlier: readonly ActionResult[];
  /** What an action leaves for the later ones of its hook. */
  readonly shared: { findings?: readonly AuditFinding[] };
}

export type Action = (context: ActionContext) => ActionOutcome | Promise<ActionOutcome>;

export const NO_TASK = skipped('This hook has no task.');

/** Nothing to do, which nobody needs to hear of. */
export function skipped(message: string): ActionOutcome {
  return { status: 'skipped', message, isRoutine: true };
}

export function routine(message: string): ActionOutcome {
  return { status: 'success', message, isRoutine: true };
}

/** The files of a task, or of all tasks of a story or epic. */
export function filesOf(task: Task, board: Board): string[] {
  return [...new Set([task, ...board.leavesOf(task)].flatMap(({ files }) => files))];
}
