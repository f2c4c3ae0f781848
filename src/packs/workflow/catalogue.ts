// The workflow's modes, hooks and built-in actions, as data. What each action does is in `actions/`.

export const MODES = {
  supervised: 'Never commits. The work loop pauses after each task.',
  'semi-auto': 'Tests and commits each task, and gates each story. The work loop pauses after each story.',
  auto: 'Does the same, but the work loop pauses only after each epic.',
} as const;

export interface ActionFacts {
  readonly description: string;
  /** `commands` are the project's own, which need trust. Neither kind runs on a bad configuration. */
  readonly effects?: 'files' | 'commands';
  readonly critical?: boolean;
  /** In seconds. */
  readonly timeout?: number;
}

export const ACTIONS = {
  'verify-clean': { description: 'Reports uncommitted work.' },
  'check-blockers': { description: "Reports the task's blockers that are still open." },
  'suggest-skills': { description: 'Names the installed skills that fit the task.' },
  sync: {
    description: "Updates the status of the task's parents, and STRUCTURE.json.",
    effects: 'files',
  },
  'quick-test': {
    description: "Runs the tests related to the task's files.",
    effects: 'commands',
    critical: true,
    timeout: 300,
  },
  commit: {
    description: "Commits the task's files, and no others.",
    effects: 'commands',
    critical: true,
    timeout: 600,
  },
  'detect-spike': { description: 'Suggests a spike if the notes sound uncertain.' },
  'capture-knowledge': { description: 'Suggests writing up a finished spike or research task.' },
  test: { description: "Runs the project's tests.", effects: 'commands', critical: true, timeout: 600 },
  'mini-audit': { description: "Audits the story's files." },
  'full-audit': { description: 'Audits the project.' },
  'audit-gate': { description: 'Compares the audit with the thresholds.', critical: true },
  'log-error': { description: 'Records the failure on the task, in one redacted line.', effects: 'files' },
  'block-task': { description: 'Blocks the task, with the failure as the reason.', effects: 'files' },
  recover: { description: 'Says what has changed, and how to retry or go back.' },
  notify: { description: 'Tells the user in the editor.' },
  'suggest-next': { description: 'Names the best task that is not blocked.' },
  lint: {
    description: "Runs the project's linter. In a commit of yours, only one that `run` names.",
    effects: 'commands',
    timeout: 300,
  },
  'final-sync': {
    description: 'Updates the status of all stories and epics, and STRUCTURE.json.',
    effects: 'files',
  },
  summary: { description: "Lists the session's tasks, files and failures." },
} as const satisfies Record<string, ActionFacts>;

export type Mode = keyof typeof MODES;
export type BuiltIn = keyof typeof ACTIONS;

export interface WorkflowHookFacts {
  /** It finishes the sentence "It fires …". */
  readonly fires: string;
  readonly actions: readonly BuiltIn[];
  /** The modes that leave a default action out. */
  readonly notIn?: Readonly<Record<string, readonly Mode[]>>;
}

export const HOOKS = {
  'pre-session': { fires: 'when a session starts', actions: ['verify-clean'] },
  'pre-task': { fires: 'when a task goes to in progress', actions: ['check-blockers', 'suggest-skills'] },
  'post-task': {
    fires: 'when a task is done',
    actions: ['sync', 'quick-test', 'commit', 'detect-spike', 'capture-knowledge'],
    notIn: { 'quick-test': ['supervised'] },
  },
  'post-story': {
    fires: "when all of a story's tasks are done",
    actions: ['test', 'mini-audit', 'audit-gate'],
    notIn: { 'audit-gate': ['supervised'] },
  },
  'post-epic': { fires: "when all of an epic's stories are done", actions: ['full-audit', 'audit-gate'] },
  'on-error': {
    fires: 'when a task or a critical action fails',
    actions: ['log-error', 'block-task', 'recover'],
  },
  'on-blocker': { fires: 'when a blocker is set', actions: ['notify', 'suggest-next'] },
  'pre-commit': { fires: 'before a git commit', actions: ['lint'] },
  'post-session': { fires: 'when a session ends', actions: ['final-sync', 'summary'] },
} as const satisfies Record<string, WorkflowHookFacts>;

export type HookName = keyof typeof HOOKS;

export const MODE_NAMES = Object.keys(MODES) as Mode[];
export const HOOK_NAMES = Object.keys(HOOKS) as HookName[];

export function isTest(name: string): boolean {
  return name === 'test' || name === 'quick-test';
}

export function isBuiltIn(name: string): name is BuiltIn {
  return Object.hasOwn(ACTIONS, name);
}
