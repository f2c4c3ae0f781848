import { statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { ProjectContext } from '../../hosts/host';
import { MEGABYTE } from '../../platform/disk';
import { attempt } from '../../platform/errors';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { logPath } from '../activity/log-files';
import { LogReader } from '../activity/log-reader';
import type { FeedUpdate } from '../activity/messages';
import type { Session } from '../activity/step';
import { sessionsOf } from './listing';
import { Overviews } from './overviews';
import { SessionReader } from './session-reader';

/** Two agents at work at once must not toss the page to and fro. */
const QUIET_BEFORE_SWITCH_MS = 10_000;
/** A long log is read in parts, so that other work gets its turn. */
const READING_BUDGET_MS = 50;
const LONG_LOG_BYTES = 4 * MEGABYTE;
const PREVIEW_BYTES = MEGABYTE / 4;
/** Totals look at the whole session, so the longer they take, the less often they are worked out. */
const TOTALS_PAUSE_FACTOR = 20;

/** Keeps a reader up with a project's sessions. Its owner decides how often to look. */
export class Feed {
  private sessions: readonly Session[] = [];
  private sent?: readonly Session[];
  private overviews?: Overviews;
  /** The list for which the overviews are up to date. */
  private overviewsOf?: readonly Session[];
  private isListed = true;
  private isPinned = false;
  private isWhole = true;
  private hasRows = false;
  /** The transcript's version when the totals were last sent. Unset if calls have changed since. */
  private totalled?: number;
  private totalsDueMs = 0;
  /** Of the session that is shown. Ask it for content. */
  reader?: SessionReader;

  constructor(
    private readonly context: ProjectContext,
    private readonly send: (news: FeedUpdate) => void,
  ) {}

  get shown(): Session | undefined {
    return this.reader?.session;
  }

  /** Whether `pollChanges` or `pollFigures` has more to read at once. */
  get isBehind(): boolean {
    return !this.isWhole || !this.isListed;
  }

  /** Shows this session from its start. Without an id, shows the latest and goes on to newer ones. */
  pick(id?: string): void {
    [this.sessions, this.sent] = [sessionsOf(this.context), undefined];
    this.sendSessions();
    const pinned = this.sessions.find((session) => session.id === id);
    this.isPinned = pinned !== undefined;
    this.show(pinned ?? this.latest());
  }

  /** Stays with this session, and reads it anew only if another has just taken its place. */
  pin(id: string): void {
    if (this.shown?.id === id) this.isPinned = true;
    else this.pick(id);
  }

  pollSessions(): void {
    const [before, sessions] = [this.sessions, sessionsOf(this.context)];
    if (isDeepStrictEqual(before, sessions)) return;
    this.sessions = sessions;
    this.sendSessions();
    const [latest, current] = [this.latest(), sessions.find(({ id }) => id === this.shown?.id)];
    if (!latest || !current || !this.reader) return this.pick();
    this.reader.session = current;
    const isNew = !before.some(({ id }) => id === latest.id);
    const hasTakenOver = latest.lastActiveMs - current.lastActiveMs > QUIET_BEFORE_SWITCH_MS;
    if (!this.isPinned && (isNew || hasTakenOver)) this.show(latest);
  }

  /** Says whether it had any to send. */
  pollChanges(): boolean {
    const { reader, isWhole: wasWhole } = this;
    if (!reader) return false;
    const isWhole = (this.isWhole = reader.read(READING_BUDGET_MS, () => this.announce()));
    // The log's rows do not wait for a long transcript's detail.
    const isReady = isWhole || (!this.hasRows && reader.hasLoggedCalls);
    const [calls, marks] = [reader.takeCalls(), isReady ? reader.takeMarks() : undefined];
    this.hasRows ||= isReady;
    if (calls.length > 0) this.totalled = undefined;
    const hasNews = calls.length > 0 || marks !== undefined || isReady !== wasWhole;
    if (hasNews) this.send({ type: 'changes', calls, marks, isWhole: isReady });
    return hasNews;
  }

  /** Once the session that is shown has been read, sends its totals, and gives each session its overview. */
  pollFigures(): void {
    const [{ reader }, nowMs] = [this, performance.now()];
    if (!this.isWhole) return;
    if (reader && this.totalled !== reader.transcript.version && nowMs >= this.totalsDueMs) {
      this.send({ type: 'totals', totals: reader.totals() });
      this.totalled = reader.transcript.version;
      this.totalsDueMs = nowMs + TOTALS_PAUSE_FACTOR * (performance.now() - nowMs);
    }
    if (this.overviewsOf === this.sessions) return;
    this.overviews ??= new Overviews(this.context);
    this.isListed = this.overviews.update(this.sessions, READING_BUDGET_MS, reader);
    if (this.isListed) this.overviewsOf = this.sessions;
    this.sendSessions();
  }

  private sendSessions(): void {
    const sessions = this.sessions.map((session) => ({
      ...session,
      stored: undefined,
      overview: this.overviews?.of(session),
    }));
    if (!isDeepStrictEqual(sessions, this.sent))
      this.send({ type: 'sessions', sessions: (this.sent = sessions) });
  }

  /** A worktree elsewhere has a window of its own, so its sessions come last. */
  private latest(): Session | undefined {
    const folders = [this.context.project, resolveSymlinks(this.context.project)];
    const isNear = ({ project }: Session): boolean => folders.some((folder) => isInside(folder, project));
    return this.sessions.find(isNear) ?? this.sessions[0];
  }

  private show(session: Session | undefined): void {
    this.reader = session && new SessionReader(session, this.context);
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
    [this.totalled, this.totalsDueMs, this.hasRows] = [undefined, 0, false];
    this.send({ type: 'show', session: this.shown, isPinned: this.isPinned });
  }
}
