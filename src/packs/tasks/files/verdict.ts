// Holds the time of one file's last change against the calls in the log.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { ChangedFile } from '../../../platform/git/changes';
import { covers, type Claim, type Doubt, type Period } from '../claims';
import { isNameOf } from './commands';
import type { CallEffects, Write } from './writes';

/** How much later than a call its hook may start. */
const MAX_LAG_MS = 3000;

export const WAS_DIRTY = 'it had uncommitted changes when the task started';
export const UNKNOWN_AUTHOR = 'Tackle cannot tell who changed it';

export interface Verdict extends Partial<Omit<Doubt, 'path'>> {
  /** Whether the owner has changed it. With a reason, it holds other changes too. */
  readonly isOwn: boolean;
  /** Set where someone has said so, and it has not changed since. */
  readonly isAnswered?: boolean;
}

/** `tasks` are those that the call's session had at the time. */
export type TaskWrite = Write & { readonly tasks: readonly string[] };

export interface Evidence {
  readonly claim: Claim;
  readonly folder: string;
  readonly startMs: number;
  readonly dirty: ReadonlySet<string>;
  /** What the task's own file lists already. */
  readonly listed: ReadonlySet<string>;
  readonly answers: ReadonlyMap<string, { isIncluded: boolean; timeMs: number }>;
  readonly saves: ReadonlyMap<string, number>;
  /** The periods of a person, or of an agent whose calls are not logged. */
  readonly unlogged: readonly Period[];
  readonly writes: readonly TaskWrite[];
}

const asking = (reason: string, isOwn = false): Verdict => ({ isOwn, reason, needsAnswer: true });

export class FileHistory {
  private readonly answer;
  /** The time says nothing of a file that is gone, or has moved with its folder. */
  private readonly isTimed: boolean;
  private readonly wasDirty: boolean;
  private readonly isUnlogged: boolean;
  private readonly isSavedByUser: boolean;
  /** What others did before then has been committed, or answered for. */
  private readonly settledMs: number;
  /** The calls that name the file, and those of them that fit its last change. */
  private readonly named: readonly TaskWrite[];
  private readonly last: readonly TaskWrite[];

  constructor(
    private readonly file: ChangedFile,
    private readonly evidence: Evidence,
  ) {
    const { path, timeMs, isGone, committedMs } = file;
    const { folder, startMs, writes } = evidence;
    this.answer = evidence.answers.get(path);
    this.isTimed = !isGone && timeMs >= startMs;
    this.wasDirty = evidence.dirty.has(path) && !committedMs && !this.answer?.isIncluded;
    this.isUnlogged = evidence.unlogged.some((period) => !this.isTimed || covers(period, timeMs));
    // Git's times are whole seconds.
    this.settledMs = Math.max(startMs, committedMs ? committedMs + 1000 : 0, this.answer?.timeMs ?? 0);
    this.isSavedByUser = (evidence.saves.get(join(folder, path)) ?? 0) > this.settledMs;
    this.named = writes.filter((write) => names(write, folder, path, { isGone, hasMoved: !this.isTimed }));
    this.last = this.named.filter((write) => !this.isTimed || this.isDuring(write, MAX_LAG_MS));
  }

  /** Nothing, for a file that has not changed since the start, or is another task's. */
  verdict(): Verdict | undefined {
    const { answer, file } = this;
    if (answer && (file.isGone || file.timeMs <= answer.timeMs))
      return answer.isIncluded
        ? { isOwn: true, isAnswered: true }
        : { isOwn: false, reason: 'excluded', needsAnswer: false };
    if (this.wasDirty && !this.isTimed && !(file.isGone && this.named.length > 0))
      return this.evidence.listed.has(file.path) ? asking(WAS_DIRTY) : undefined;
    if (!this.isChangedByOwner()) return this.doubt();
    const reason = this.otherChanges();
    return reason ? asking(reason, true) : { isOwn: true };
  }

  private isChangedByOwner(): boolean {
    const { named, last } = this;
    if (this.answer?.isIncluded && !this.isUnlogged) return true;
    return named.some((write) => this.isOwn(write) && (!write.isOpen || last.includes(write)));
  }

  private doubt(): Verdict | undefined {
    const { claim, writes, listed } = this.evidence;
    const { file, last } = this;
    const lagMs = last.length > 0 ? 0 : MAX_LAG_MS;
    const mayBeOwn = writes.some(
      (write) => this.isOwn(write) && write.mayWriteAny && (!this.isTimed || this.isDuring(write, lagMs)),
    );
    const isForOtherTask = (write: TaskWrite): boolean => write.tasks.length > 0 && !this.isOwn(write);
    if (last.length > 0 && last.every(isForOtherTask) && !mayBeOwn) return undefined;
    if (listed.has(file.path) || this.isUnlogged) return asking(this.wasDirty ? WAS_DIRTY : UNKNOWN_AUTHOR);
    if (claim.pausedMs && file.timeMs >= claim.pausedMs) return asking('changed after a pause');
    if (this.named.some(({ session }) => claim.periods.some(({ owner }) => owner === session)))
      return asking('changed while its session did not have the task');
    return mayBeOwn && !this.isSavedByUser
      ? asking("perhaps written by a command of the task's owner")
      : { isOwn: false, reason: "not changed by the task's owner", needsAnswer: false };
  }

  /** Why a file that the owner has changed may hold more than that. */
  private otherChanges(): string | undefined {
    const { claim, folder } = this.evidence;
    const { named, last } = this;
    if (this.wasDirty) return WAS_DIRTY;
    const isOfDirty = (write: Write): boolean =>
      claim.dirty.some((path) => names(write, folder, path, { hasMoved: true }));
    if (last.some((write) => write.copies && isOfDirty(write)))
      return 'perhaps a copy of a file that was uncommitted when the task started';
    const rivals = named.filter(({ toMs, tasks }) => toMs > this.settledMs && tasks.join() !== claim.id);
    const other = rivals.flatMap(({ tasks }) => tasks).find((id) => id !== claim.id);
    if (other) return `perhaps changed for ${other} too`;
    return rivals.length > 0 || this.isSavedByUser ? 'someone else has changed it too' : undefined;
  }

  private isOwn({ tasks }: TaskWrite): boolean {
    return tasks.includes(this.evidence.claim.id);
  }

  private isDuring({ fromMs, toMs }: Write, lagMs: number): boolean {
    return covers({ fromMs: fromMs - lagMs, toMs }, Math.floor(this.file.timeMs));
  }
}

/** A command also names a file by a folder that it has moved, or that is gone with it. */
export function names(
  write: CallEffects,
  folder: string,
  path: string,
  { isGone = false, hasMoved = false } = {},
): boolean {
  if (write.files.includes(join(folder, path))) return true;
  if (write.names.length === 0) return false;
  const paths = [path];
  for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above))
    if (isGone ? !existsSync(join(folder, above)) : write.copies && hasMoved) paths.push(above);
  return write.names.some((name) => paths.some((each) => isNameOf(name, each)));
}
