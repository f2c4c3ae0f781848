import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { MEGABYTE } from '../../platform/disk';
import { attempt } from '../../platform/errors';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { logPath } from './log-files';
import { LogReader } from './log-reader';
import type { FeedUpdate } from './messages';
import type { Session } from './step';
import { sessionsOfWorktrees } from './worktrees';

/** Two agents at work at once must not toss the page to and fro. */
const QUIET_BEFORE_SWITCH_MS = 10_000;
/** A long log is read in parts, so that other work gets its turn. */
const READING_BUDGET_MS = 50;
const LONG_LOG_BYTES = 4 * MEGABYTE;
const PREVIEW_BYTES = MEGABYTE / 4;

/** Keeps a reader up with a project's logs. Its owner decides how often to look. */
export class Feed {
  private sessions: readonly Session[] = [];
  private reader?: LogReader;
  private isPinned = false;
  private isWhole = true;
  private current?: Session;

  constructor(
    private readonly project: string,
    private readonly send: (news: FeedUpdate) => void,
  ) {}

  get shown(): Session | undefined {
    return this.current;
  }

  /** Whether `pollChanges` has more to read at once. */
  get isBehind(): boolean {
    return !this.isWhole;
  }

  /** Shows this session from its start. Without an id, shows the latest and goes on to newer ones. */
  pick(id?: string): void {
    this.sessions = sessionsOfWorktrees(this.project);
    this.send({ type: 'sessions', sessions: this.sessions });
    const pinned = this.sessions.find((session) => session.id === id);
    this.isPinned = pinned !== undefined;
    this.show(pinned ?? this.latest());
  }

  /** Tells everything again, to a reader that has lost it. */
  repeat(): void {
    this.pick(this.isPinned ? this.current?.id : undefined);
  }

  pollSessions(): void {
    const [before, sessions] = [this.sessions, sessionsOfWorktrees(this.project)];
    if (isDeepStrictEqual(before, sessions)) return;
    this.sessions = sessions;
    this.send({ type: 'sessions', sessions });
    const [latest, current] = [this.latest(), sessions.find(({ id }) => id === this.current?.id)];
    if (!latest || !current) return this.pick();
    const isNew = !before.some(({ id }) => id === latest.id);
    const hasTakenOver = latest.lastActiveMs - current.lastActiveMs > QUIET_BEFORE_SWITCH_MS;
    if (!this.isPinned && (isNew || hasTakenOver)) this.show(latest);
  }

  pollChanges(): void {
    if (!this.reader) return;
    const wasWhole = this.isWhole;
    const isWhole = (this.isWhole = this.reader.read(READING_BUDGET_MS, () => this.announce()));
    const [calls, marks] = [this.reader.takeCalls(), isWhole ? this.reader.takeMarks() : undefined];
    if (calls.length > 0 || marks || isWhole !== wasWhole)
      this.send({ type: 'changes', calls, marks, isWhole });
  }

  /** A worktree elsewhere has a window of its own, so its sessions come last. */
  private latest(): Session | undefined {
    const folders = [this.project, resolveSymlinks(this.project)];
    const isNear = ({ project }: Session): boolean => folders.some((folder) => isInside(folder, project));
    return this.sessions.find(isNear) ?? this.sessions[0];
  }

  private show(session: Session | undefined): void {
    this.current = session;
    this.reader = session && new LogReader(session.project, session.key);
    this.isWhole = !session;
    this.announce();
    // Whatever fails here fails again, and is reported, when the whole log is read.
    if (session) attempt(() => this.preview(session));
  }

  private preview({ project, key }: Session): void {
    const { size } = statSync(logPath(project, key));
    if (size < LONG_LOG_BYTES) return;
    const { calls, marks } = new LogReader(project, key, size - PREVIEW_BYTES).readRecording();
    this.send({ type: 'preview', calls, marks });
  }

  private announce(): void {
    this.send({ type: 'show', session: this.current, isPinned: this.isPinned });
  }
}
