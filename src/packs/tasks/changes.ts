// What can be done to a task. The CLI, the view and the skill all come here.
import { Refusal } from '../../platform/errors';
import { secretLines } from '../../platform/secrets/lines';
import { redactedLine } from '../../platform/secrets/redact';
import { oneLine } from '../../platform/text';
import { claimTasks, claimToEnd, moveClaim } from './claiming';
import { ownerOf, USER } from './claims';
import { describeHolder } from './describe';
import type { TaskDraft } from './draft';
import {
  branchQuestion,
  filesQuestion,
  Question,
  settle,
  type Answer,
  type ContentCheck,
} from './files/settle';
import { cycleFault, linkFaults } from './links';
import { listed } from './session/wording';
import type { Priority, Task, TaskType } from './task';
import type { TaskChange } from './transaction';

const MAX_TITLE = 200;
const MAX_FAILURE = 300;

/** Given as a story or an epic, it takes the task out of its own. */
export const NO_PARENT = 'none';

export interface TaskDetails {
  readonly title?: string;
  readonly type?: TaskType;
  readonly priority?: Priority;
  readonly story?: string;
  readonly epic?: string;
  /** These and the rest add to what the task has. */
  readonly blockedBy?: readonly string[];
  readonly steps?: readonly string[];
  readonly criteria?: readonly string[];
  readonly notes?: string;
}

export const add =
  (title: string, details: TaskDetails = {}): TaskChange =>
  (draft) => {
    refuseSecrets(title);
    return describe(draft, draft.create(checkedTitle(title)), details);
  };

export const update =
  (id: string, details: TaskDetails): TaskChange =>
  (draft) =>
    describe(draft, draft.board.get(id), details);

export const start =
  (id: string, { takeOver = false } = {}): TaskChange =>
  (draft) => {
    const { board, claims, actor } = draft;
    const was = board.get(id);
    if (board.childrenOf(was).length > 0)
      throw new Refusal(`${was.id} follows its tasks. Start one of those.`);
    if (!takeOver) refuseIfTaken(draft, was, { canTakeOver: true });
    const claim = claims.of(was);
    const isOwn = claim?.status === 'in_progress' && ownerOf(claim) === actor.owner;
    if (was.status === 'in_progress' && isOwn && !claims.rivalOf(was, actor)) return was;
    const task =
      was.status === 'in_progress'
        ? was
        : draft.set(was, {
            status: 'in_progress',
            started: draft.now,
            reason: undefined,
            completed: undefined,
          });
    draft.taken = { task, rival: claims.holdersOf(task).find(({ place }) => place) };
    claimTasks(claims, [[was, task]], actor);
    return task;
  };

export interface Ending extends Answer {
  readonly notes?: string;
  /** Set where a commit follows, which needs an answer on each doubt. */
  readonly unexplained?: ContentCheck;
  /** Whether a person is there to say which files are theirs, though no commit follows. */
  readonly canAsk?: boolean;
}

export const done =
  (id: string, ending: Ending = {}): TaskChange =>
  (draft) => {
    const { board, claims, actor } = draft;
    const { notes = '', unexplained: commits, canAsk } = ending;
    const task = board.get(id);
    const open = board.childrenOf(task).filter((child) => board.statusOf(child) !== 'done');
    if (open.length > 0)
      throw new Refusal(
        `${task.id} is done when all its tasks are. These are not: ${open.map((child) => child.id).join(', ')}.`,
      );
    refuseSecrets(notes);
    refuseIfTaken(draft, task, { allowsUser: true });
    draft.append(task, 'notes', [notes]);
    draft.ending = { id: task.id, notes };
    const isDone = task.status === 'done';
    if (board.childrenOf(task).length > 0 || (isDone && !ending.include && !ending.exclude)) return task;

    const { claim, files } = settle(claims, task, claimToEnd(claims, task, actor), ending);
    const asks = commits !== undefined || (canAsk && ownerOf(claim) === USER && claims.of(task));
    const question = (commits && branchQuestion(claims.project, claim)) ?? (asks && filesQuestion(claim));
    if (question) throw question;
    const finished = draft.set(task, {
      ...(!isDone && { status: 'done', completed: draft.now }),
      reason: undefined,
      files,
    });
    claims.set(moveClaim(claim, finished, false));
    return finished;
  };

/** Opens a task again whose end has failed its checks, or whose checks were cut short. */
export const reopen =
  (id: string): TaskChange =>
  (draft) => {
    const task = draft.board.get(id);
    if (task.status !== 'done') return task;
    draft.ending = { id: task.id, isReopened: true };
    return draft.set(task, { status: 'in_progress', completed: undefined });
  };

export const remove =
  (id: string): TaskChange =>
  (draft) => {
    const task = draft.board.get(id);
    const children = draft.board.childrenOf(task).map((child) => child.id);
    if (children.length > 0)
      throw new Refusal(`${task.id} has tasks of its own. Delete or move these first: ${listed(children)}.`);
    refuseIfTaken(draft, task, { allowsUser: true });
    for (const other of draft.board.tasks.filter(({ blockedBy }) => blockedBy.includes(task.id)))
      draft.set(other, { blockedBy: other.blockedBy.filter((each) => each !== task.id) });
    draft.delete(task);
    return task;
  };

/** With `by` alone, the task is free again once those tasks are done. Otherwise it waits for `unblock`. */
export const block =
  (id: string, { by = [], reason }: { by?: readonly string[]; reason?: string }): TaskChange =>
  (draft) => {
    refuseSecrets(reason);
    const task = describe(draft, unfinished(draft, id), { blockedBy: by });
    const isByTasks = by.length > 0 && !reason && task.status !== 'blocked';
    return draft.set(
      task,
      isByTasks
        ? { status: 'pending' }
        : { status: 'blocked', reason: reason ? oneLine(reason) : task.reason },
    );
  };

/** The task goes on waiting for its blockers. */
export const clearReason =
  (id: string): TaskChange =>
  (draft) => {
    const task = draft.board.get(id);
    return draft.set(task, withoutReason(task));
  };

/** Frees a task of these blockers, or else of all and of its reason. */
export const unblock =
  (id: string, by: readonly string[] = []): TaskChange =>
  (draft) => {
    const task = draft.board.get(id);
    if (by.length === 0) return draft.set(task, { blockedBy: [], ...withoutReason(task) });
    const freed = by.map((each) => each.toLowerCase());
    const stranger = freed.find((each) => !task.blockedBy.includes(each));
    if (stranger) throw new Refusal(`${task.id} does not wait for ${stranger}.`);
    return draft.set(task, { blockedBy: task.blockedBy.filter((each) => !freed.includes(each)) });
  };

export const fail =
  (id: string, cause = ''): TaskChange =>
  (draft) => {
    const task = unfinished(draft, id);
    const reason = failureLine(cause);
    draft.append(task, 'notes', [reason]);
    draft.ending = { id: task.id, failure: cause };
    return draft.set(task, { status: 'blocked', reason });
  };

/** Tasks are committed, and a cause is often pasted from some program's output. */
export function failureLine(cause: string): string {
  return cause.trim() ? `Failed: ${redactedLine(cause, MAX_FAILURE)}` : 'Failed.';
}

function withoutReason({ status }: Task): Pick<Task, 'status' | 'reason'> {
  return { reason: undefined, status: status === 'blocked' ? 'pending' : status };
}

function describe(draft: TaskDraft, task: Task, details: TaskDetails): Task {
  const { title = task.title, type = task.type, priority = task.priority, blockedBy = [] } = details;
  refuseSecrets(details.title, details.notes, ...(details.steps ?? []), ...(details.criteria ?? []));
  const idOf = (given: string): string => draft.board.get(given).id;
  const parent = (field: 'story' | 'epic'): string | undefined => {
    const given = details[field];
    return given === undefined ? task[field] : given === NO_PARENT ? undefined : idOf(given);
  };
  if (type !== task.type && draft.board.childrenOf(task).length > 0)
    throw new Refusal(`${task.id} has tasks of its own, so it stays a ${task.type}.`);
  // What a hand edit had got wrong before is no reason to refuse this.
  const known = linkFaults(task, draft.board).map(({ message }) => message);
  const next = draft.set(task, {
    title: title === task.title ? title : checkedTitle(title),
    type,
    priority,
    story: parent('story'),
    epic: parent('epic'),
    blockedBy: [...new Set([...task.blockedBy, ...blockedBy.map(idOf)])],
  });
  const isRelinked = blockedBy.length > 0 || next.story !== task.story || next.epic !== task.epic;
  const fault =
    linkFaults(next, draft.board).find(({ message }) => !known.includes(message))?.message ??
    (isRelinked && cycleFault(next, draft.board));
  if (fault) throw new Refusal(fault);
  draft.append(next, 'steps', details.steps ?? []);
  draft.append(next, 'criteria', details.criteria ?? []);
  draft.append(next, 'notes', [details.notes ?? '']);
  return next;
}

/** Refuses what `fail` would redact, bar a random string with no name. Redacting could cost the user words. */
function refuseSecrets(...texts: (string | undefined)[]): void {
  // Some are stored as one line, which can bring a name and its value together.
  const [secret] = texts
    .flatMap((text = '') => [text, oneLine(text)])
    .flatMap((text) => secretLines(text, { counts: ({ confidence }) => confidence !== 'lowest' }));
  if (secret)
    throw new Refusal(
      `That text seems to hold a secret (${secret.kind}), and tasks are committed, so nothing was written. Leave it out or, if it is not a secret, add tackle:allow-secret to its line.`,
    );
}

/** With `allowsUser`, a person may act on an agent's task in this worktree. */
function refuseIfTaken(
  { claims, actor }: TaskDraft,
  task: Task,
  { allowsUser = false, canTakeOver = false } = {},
): void {
  const rival = claims.rivalOf(task, actor);
  if (!rival || (allowsUser && actor.owner === USER && !rival.place)) return;
  const holder = `"${task.title}" is ${describeHolder(rival)}.`;
  const message = `${task.id} is ${describeHolder(rival)}. Run \`task next\` for another or, if the user wants this one done here, \`task start ${task.id} --take-over\`.`;
  throw canTakeOver ? new Question(message, { holder }) : new Refusal(message);
}

function unfinished(draft: TaskDraft, id: string): Task {
  const task = draft.board.get(id);
  if (draft.actor.owner !== USER) refuseIfTaken(draft, task);
  if (draft.board.statusOf(task) === 'done')
    throw new Refusal(`${task.id} is done. Start it to open it again.`);
  return task;
}

export function titleProblem(title: string): string | undefined {
  const { length } = oneLine(title);
  return length === 0 || length > MAX_TITLE
    ? `A title has 1 to ${MAX_TITLE} characters. The rest belongs in the notes.`
    : undefined;
}

function checkedTitle(title: string): string {
  const problem = titleProblem(title);
  if (problem) throw new Refusal(problem);
  return oneLine(title);
}
