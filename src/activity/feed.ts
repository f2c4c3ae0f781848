import { isDeepStrictEqual } from 'node:util';
import { listSessions } from './log-files';
import { LogReader } from './log-reader';
import type { ToPage } from './messages';
import type { SessionInfo } from './step';

/** Two agents at work at once must not toss the page to and fro. */
const QUIET_BEFORE_SWITCH_MS = 10_000;

/** Keeps a timeline page up with a project's logs. Its owner decides how often to look. */
export class Feed {
  private sessions: readonly SessionInfo[] = [];
  private shown?: SessionInfo;
  private reader?: LogReader;
  private pinnedKey?: string;

  constructor(
    private readonly project: string,
    private readonly send: (message: ToPage) => void,
  ) {}

  /** Shows this session from its start. Without a key, shows the latest and goes on to newer ones. */
  pick(key?: string): void {
    this.sessions = listSessions(this.project);
    this.send({ type: 'sessions', sessions: this.sessions });
    const pinned = this.sessions.find((session) => session.key === key);
    this.pinnedKey = pinned?.key;
    this.show(pinned ?? this.sessions[0]);
  }

  pollSessions(): void {
    const [before, sessions] = [this.sessions, listSessions(this.project)];
    if (isDeepStrictEqual(before, sessions)) return;
    this.sessions = sessions;
    this.send({ type: 'sessions', sessions });
    const [latest] = sessions;
    const current = sessions.find(({ key }) => key === this.shown?.key);
    if (!latest || !current) return this.pick();
    const isNew = !before.some(({ key }) => key === latest.key);
    const hasTakenOver = latest.lastActiveMs - current.lastActiveMs > QUIET_BEFORE_SWITCH_MS;
    if (this.pinnedKey === undefined && (isNew || hasTakenOver)) this.show(latest);
  }

  pollSteps(): void {
    const steps = this.reader?.readChanges() ?? [];
    if (steps.length > 0) this.send({ type: 'steps', steps });
  }

  private show(session: SessionInfo | undefined): void {
    this.shown = session;
    this.reader = session && new LogReader(this.project, session.key);
    this.send({ type: 'show', session, isPinned: this.pinnedKey !== undefined });
    this.pollSteps();
  }
}
