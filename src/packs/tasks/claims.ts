// Who works on which task. Each worktree keeps its own claims and reads the others', since an agent's sandbox may
// let it write nowhere else.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../platform/errors';
import { branchAt, otherCheckouts } from '../../platform/git/worktrees';
import { TASKS_FOLDER } from '../../platform/layout';
import { readStateJson, removeStateFile, statePath, writeStateJson } from '../../platform/state-folder';
import { asFields, asList, asNumber, asText } from '../../platform/unknown';
import { isHostAlive } from '../../sessions/host-process';
import { runningSessions } from '../../sessions/running';
import type { Board } from './board';
import type { Task, TaskStatus } from './task';

/** The owner of what a person starts. An agent goes by its session's key. */
export const USER = 'user';
const MAX_ENDED = 200;
const DETAILS_KEPT_MS = 24 * 60 * 60 * 1000;

export interface Actor {
  readonly owner: string;
  /** The project's folder in the worktree that the agent has entered, if it has. */
  readonly folder?: string;
}

/** A stretch of one owner's work. A task that was started by an edit of its file has no owner yet. */
export interface Period {
  readonly owner?: string;
  /** Whether hooks report on the owner's session, so that its end can be seen. */
  readonly isWatched?: boolean;
  readonly fromMs: number;
  readonly toMs?: number;
}

/** A changed file that may or may not be the task's. */
export interface Doubt {
  readonly path: string;
  readonly reason: string;
  /** Set where a commit without it might be broken, so that someone must say. */
  readonly needsAnswer?: boolean;
}

/** It outlasts the work, for the commit and so that no other worktree does the task again. */
export interface Claim extends Pick<Task, 'id' | 'started'> {
  /** The task's, when it was last seen here, and since when. */
  readonly status: TaskStatus;
  readonly sinceMs: number;
  readonly periods: readonly Period[];
  /** When the task was first set aside. */
  readonly pausedMs?: number;
  /** Where the repository stood at the very first start. */
  readonly base: { readonly timeMs: number; readonly commit?: string };
  /** The commit that this work started from. For a reopened task, it is later than the base. */
  readonly head?: string;
  /** Unset on a detached HEAD, and empty where a commit there is allowed. */
  readonly branch?: string;
  readonly folder?: string;
  /** The files that were uncommitted at the start. */
  readonly dirty: readonly string[];
  /** The task's files from earlier work. */
  readonly earlier?: readonly string[];
  /** What `--include` and `--exclude` have said, and when. */
  readonly answers?: readonly (readonly [path: string, isIncluded: boolean, timeMs: number])[];
  /** What to commit, as it stood when the work ended. */
  readonly outcome?: {
    readonly files: readonly string[];
    readonly doubts: readonly Doubt[];
    /** Of the files' contents, where those were checked for a commit. */
    readonly digests?: readonly (readonly [path: string, digest: string])[];
  };
}

/** Who has a task now. */
export interface Holder {
  readonly owner?: string;
  readonly status: TaskStatus;
  /** The branch or folder, if it is in another worktree. */
  readonly place?: string;
  readonly claim: Claim;
}

export class Claims {
  private readonly byId: Map<string, Claim>;
  private others?: { project: string; place: string; byId: Map<string, Claim> }[];
  private running?: Set<string>;

  constructor(readonly project: string) {
    this.byId = claimsIn(project);
  }

  get all(): Claim[] {
    return [...this.byId.values()];
  }

  /** Nothing, while the task's file is another branch's, from before or after this start. */
  of(task: Task | undefined): Claim | undefined {
    const claim = task && this.byId.get(task.id);
    if (!claim || claim.started !== task.started) return undefined;
    return task.started === undefined && task.status === 'pending' ? undefined : claim;
  }

  set(claim: Claim): Claim {
    this.byId.delete(claim.id);
    this.byId.set(claim.id, claim);
    return claim;
  }

  delete(id: string): void {
    this.byId.delete(id);
  }

  holderOf(task: Task): Holder | undefined {
    return this.holdersOf(task)[0];
  }

  /** The claims that have not lapsed, the latest first. A task that is done or blocked in another worktree is held there. */
  holdersOf(task: Task): Holder[] {
    if (task.status === 'done') return [];
    const holders = [
      { project: this.project, place: undefined, byId: this.byId },
      ...this.elsewhere(),
    ].flatMap(({ project, place, byId }) => {
      const claim = byId.get(task.id);
      const holds =
        claim?.status === 'in_progress'
          ? this.isAlive(claim) || (place && !ownerOf(claim))
          : claim && place && claim.status !== 'pending' && isStill(claim.status, project, task);
      return claim && holds ? { owner: ownerOf(claim), status: claim.status, place, claim } : [];
    });
    const startOf = ({ claim }: Holder): number => claim.periods.at(-1)?.fromMs ?? 0;
    return holders.sort((a, b) => startOf(b) - startOf(a));
  }

  /** The holder, if that is someone else. A person in two worktrees counts as two. */
  rivalOf(task: Task, { owner }: Actor): Holder | undefined {
    const holder = this.holderOf(task);
    const isOwn =
      holder?.owner === owner && holder.status === 'in_progress' && (owner !== USER || !holder.place);
    return isOwn ? undefined : holder;
  }

  /** The tasks in progress here, which a teammate's are not. The one started last comes last. */
  active(board: Board): Task[] {
    return this.all.flatMap((claim) => {
      const task = claim.status === 'in_progress' ? board.find(claim.id) : undefined;
      return task?.status === 'in_progress' && this.of(task) && board.childrenOf(task).length === 0
        ? task
        : [];
    });
  }

  isRunning(session: string): boolean {
    const projects = [this.project, ...this.elsewhere().map(({ project }) => project)];
    return (this.running ??= new Set(projects.flatMap(runningSessions))).has(session);
  }

  save(): void {
    const ended = this.all.filter(({ status }) => status !== 'in_progress');
    const dropped = new Set(ended.slice(0, -MAX_ENDED));
    const kept = this.all
      .filter((claim) => !dropped.has(claim))
      .map((claim) =>
        claim.status === 'done' && Date.now() - claim.sinceMs > DETAILS_KEPT_MS
          ? { ...claim, dirty: [], answers: undefined, outcome: undefined }
          : claim,
      );
    writeStateJson(this.project, claimsPath(this.project), kept);
    for (const name of OF_FIRST_RELEASE) removeStateFile(this.project, statePath(this.project, name));
  }

  private isAlive(claim: Claim): boolean {
    const { owner, isWatched, fromMs = 0 } = claim.periods.at(-1) ?? {};
    if (!owner || owner === USER) return owner === USER;
    return isWatched ? this.isRunning(owner) : isHostAlive(undefined, Date.now() - fromMs);
  }

  private elsewhere(): NonNullable<Claims['others']> {
    return (this.others ??= otherCheckouts(this.project).map(({ project, place }) => ({
      project,
      place,
      byId: claimsIn(project),
    })));
  }
}

export function covers({ fromMs, toMs = Infinity }: Period, timeMs: number): boolean {
  return fromMs <= timeMs && timeMs <= toMs;
}

export function ownerOf(claim: Claim | undefined): string | undefined {
  return claim?.periods.at(-1)?.owner;
}

/** The worktree may have been reset, or moved to another branch. */
function isStill(status: TaskStatus, project: string, { name }: Task): boolean {
  const text = attempt(() => readFileSync(join(project, TASKS_FOLDER, name), 'utf8'));
  return new RegExp(`^status: *["']?${status}`, 'im').test(text ?? '');
}

function claimsPath(project: string): string {
  return statePath(project, 'claims.json');
}

function claimsIn(project: string): Map<string, Claim> {
  const stored = readStateJson(claimsPath(project));
  const claims = stored ? (asList(stored) as Claim[]) : fromFirstRelease(project);
  const whole = claims.filter((claim) => Array.isArray(asFields(claim).periods));
  return new Map(whole.map((claim) => [claim.id, claim]));
}

const OF_FIRST_RELEASE = ['tracked-tasks.json', 'task-origins.json'] as const;

/** 0.1.0 kept a snapshot for each task in progress, and no owner. */
function fromFirstRelease(project: string): Claim[] {
  return asList(readStateJson(statePath(project, OF_FIRST_RELEASE[0]))).map((tracked) => {
    const { id, started, since } = asFields(tracked);
    const { head, files } = asFields(since);
    const timeMs = asNumber(asFields(since).timeMs) ?? 0;
    return {
      id: asText(id) ?? '',
      started: asText(started),
      status: 'in_progress',
      sinceMs: timeMs,
      periods: [{ fromMs: timeMs }],
      base: { timeMs, commit: asText(head) },
      branch: branchAt(project),
      dirty: asList(files).map((file) => String(asList(file)[0])),
    };
  });
}
