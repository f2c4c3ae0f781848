import { Refusal } from '../../platform/errors';
import { byUrgency, STATUSES, type BadFile, type TaskStatus, type Task } from './task';

/** A project's tasks, and how they bear on each other. */
export class Board {
  readonly badFiles: BadFile[] = [];
  private readonly byId = new Map<string, Task>();
  private readonly children = new Map<Task, Task[]>();

  constructor(files: Iterable<Task | BadFile>) {
    for (const file of files) {
      const namesake = 'id' in file && this.byId.get(file.id);
      if (namesake)
        this.badFiles.push({
          name: file.name,
          links: { id: file.id },
          span: { start: 0, end: 3 },
          message: `${namesake.name} has the id ${namesake.id} too. Give this task another.`,
        });
      else if ('id' in file) this.byId.set(file.id, file);
      else this.badFiles.push(file);
    }
    for (const task of this.byId.values()) {
      for (const parent of this.parentsOf(task)) {
        if (!this.children.has(parent)) this.children.set(parent, []);
        this.children.get(parent)?.push(task);
      }
    }
  }

  get tasks(): Task[] {
    return [...this.byId.values()];
  }

  find(id: string | undefined): Task | undefined {
    return this.byId.get(id?.trim().toLowerCase() ?? '');
  }

  /** Refuses an id that is unknown, or that is in a bad file: also a copy, which leaves open which one is meant. */
  get(id: string): Task {
    const task = this.find(id);
    const bad = this.badFiles.find(({ links }) => links?.id === id.trim().toLowerCase());
    if (task && !bad) return task;
    throw new Refusal(bad ? `${bad.name} must be fixed first. ${bad.message}` : `There is no task ${id}.`);
  }

  /** By status, and then by urgency. */
  sorted(): Task[] {
    const ranks = new Map(this.tasks.map((task) => [task, STATUSES.indexOf(this.statusOf(task))]));
    return this.tasks.sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0) || byUrgency(a, b));
  }

  /** The tasks that someone can work on, which a story or epic with children is not. */
  work(status: TaskStatus): Task[] {
    return this.tasks.filter((task) => !this.children.has(task) && this.statusOf(task) === status);
  }

  /** Its story, then its epic. Only a story holds tasks and only an epic stories, so these never form a loop. */
  parentsOf(task: Task): Task[] {
    if (task.type === 'epic' || (!task.story && !task.epic)) return [];
    const story = task.type === 'story' ? undefined : this.find(task.story);
    const epic = this.find(task.epic);
    return [story?.type === 'story' ? story : [], epic?.type === 'epic' ? epic : []].flat();
  }

  childrenOf(task: Task): readonly Task[] {
    return this.children.get(task) ?? [];
  }

  /** Its story, its epic and its story's epic. */
  ancestorsOf(task: Task): Task[] {
    const parents = this.parentsOf(task);
    return parents.length === 0
      ? parents
      : [...new Set(parents.flatMap((each) => [each, ...this.parentsOf(each)]))];
  }

  /** The tasks that hold the work of a story or epic. */
  leavesOf(task: Task): Task[] {
    const below = this.childrenOf(task).flatMap((child) =>
      this.children.has(child) ? this.leavesOf(child) : child,
    );
    return [...new Set(below)];
  }

  openBlockersOf(task: Task): Task[] {
    return task.blockedBy.flatMap((id) => this.find(id) ?? []).filter((blocker) => !this.isDone(blocker));
  }

  /** The ids that it still waits for, those of tasks in bad files too. */
  awaitedIdsOf(task: Task): string[] {
    return task.blockedBy.filter((id) => this.isAwaited(id));
  }

  /** The story or epic that is blocked, and holds this task up with it. */
  blockedAncestorOf(task: Task): Task | undefined {
    return this.ancestorsOf(task).find((each) => each.status === 'blocked' || this.waits(each));
  }

  /** It holds after a hand edit or a merge too: a pending task waits for its blockers, and a parent follows its children. */
  statusOf(task: Task): TaskStatus {
    const status = this.ownStatusOf(task);
    return status === 'pending' && (this.waits(task) || this.blockedAncestorOf(task)) ? 'blocked' : status;
  }

  private ownStatusOf(task: Task): TaskStatus {
    const children = this.children.get(task);
    if (!children) return task.status;
    if (this.isDone(task)) return 'done';
    if (task.status === 'blocked') return 'blocked';
    return children.some((child) => ['in_progress', 'done'].includes(this.ownStatusOf(child)))
      ? 'in_progress'
      : 'pending';
  }

  /** A chain of tasks from this one back to it, each of which waits for the next, if there is one. */
  cycleThrough(task: Task): Task[] | undefined {
    const cameFrom = new Map<Task, Task>();
    const queue = [task];
    for (const waiting of queue) {
      for (const awaited of this.awaitedBy(waiting)) {
        if (cameFrom.has(awaited)) continue;
        cameFrom.set(awaited, waiting);
        queue.push(awaited);
      }
      if (cameFrom.has(task)) break;
    }
    const chain = [task];
    for (let step = cameFrom.get(task); step && step !== task; step = cameFrom.get(step)) chain.push(step);
    return cameFrom.has(task) ? [...chain, task].reverse() : undefined;
  }

  /** The tasks that can never be done: those in a cycle, and those that wait for one. */
  stuck(): Set<Task> {
    const waitsFor = new Map(this.tasks.map((task) => [task, new Set(this.awaitedBy(task))]));
    const waiters = new Map(this.tasks.map((task) => [task, [] as Task[]]));
    for (const [task, awaited] of waitsFor) for (const each of awaited) waiters.get(each)?.push(task);
    const free = this.tasks.filter((task) => waitsFor.get(task)?.size === 0);
    for (const task of free) {
      waitsFor.delete(task);
      for (const waiter of waiters.get(task) ?? []) {
        if (waitsFor.get(waiter)?.delete(task) && waitsFor.get(waiter)?.size === 0) free.push(waiter);
      }
    }
    return new Set(waitsFor.keys());
  }

  private awaitedBy(task: Task): Task[] {
    const blockers = [task, ...this.ancestorsOf(task)].flatMap(({ blockedBy }) => blockedBy);
    return [...blockers.flatMap((id) => this.find(id) ?? []), ...this.childrenOf(task)];
  }

  private waits(task: Task): boolean {
    return task.blockedBy.some((id) => this.isAwaited(id));
  }

  private isAwaited(id: string): boolean {
    const task = this.find(id);
    return task ? !this.isDone(task) : this.badFiles.some(({ links }) => links?.id === id);
  }

  private isDone(task: Task): boolean {
    const children = this.children.get(task);
    if (!children) return task.status === 'done';
    const hasBadChild = this.badFiles.some(
      ({ links }) => links?.story === task.id || links?.epic === task.id,
    );
    return !hasBadChild && children.every((child) => this.isDone(child));
  }
}
