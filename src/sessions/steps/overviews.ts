import { createHash } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { ProjectContext } from '../../hosts/host';
import { attempt } from '../../platform/errors';
import { cacheFolder } from '../../platform/layout';
import { readStateJson } from '../../platform/state-folder';
import { asFields, asNumber } from '../../platform/unknown';
import { writeAtomically } from '../../platform/write';
import { logPath } from '../activity/log-files';
import { LogReader } from '../activity/log-reader';
import { endOf, type Call, type Session } from '../activity/step';
import { hostOf } from './listing';
import { isShown } from './recorded';
import type { SessionReader } from './session-reader';
import { NO_USAGE, type Overview, type Usage } from './totals';
import type { Transcript } from './transcript';
import { headingOf, textAt, TranscriptReader } from './transcript-reader';

/** Raise it when a transcript comes to give other figures. */
const FORMAT = 1;
const MAX_TITLE = 120;
/** A session that was active this lately is followed, so that it is not read from its start at each change. */
const LIVE_MS = 10 * 60 * 1000;
const NO_DESCRIPTION = { files: [], summary: '' };

/** All that the cache holds of a session. */
interface Figures extends Omit<Overview, 'title'> {
  /** The sizes and times of its files. */
  readonly stamp: string;
  /** Which of its files has the title, and where. */
  readonly titleAt?: readonly [file: number, offset: number];
}

/** Works out what a list says of each session. It reads a session again only if its files have changed. */
export class Overviews {
  private readonly path: string;
  private readonly figures: Map<string, Figures>;
  private readonly shown = new WeakMap<Figures, Overview>();
  private readonly counters = new Map<string, Counter>();
  private isSaved = true;

  constructor({ project, environment }: Pick<ProjectContext, 'project' | 'environment'>) {
    const name = createHash('sha256').update(project).digest('hex').slice(0, 16);
    this.path = join(cacheFolder(environment), `sessions-${name}.json`);
    const { format, sessions } = asFields(readStateJson(this.path));
    const entries = Object.entries(asFields(format === FORMAT && sessions));
    this.figures = new Map(entries.flatMap(([id, value]) => (isFigures(value) ? [[id, value]] : [])));
  }

  /** Brings them up to date, for about `budgetMs`, and says whether it got through. What `reader` has read is not read again. */
  update(sessions: readonly Session[], budgetMs = Infinity, reader?: SessionReader): boolean {
    const deadline = performance.now() + budgetMs;
    for (const session of sessions) {
      const stamp = stampOf(session);
      if (this.figures.get(session.id)?.stamp === stamp) continue;
      if (session.id === reader?.session.id) {
        // With no stamp, since its files may have grown after it read them.
        this.figures.set(session.id, { ...figuresOf(session, reader.transcript, reader.logged), stamp: '' });
        this.counters.delete(session.id);
        continue;
      }
      const isFollowed = this.counters.has(session.id) && this.figures.has(session.id);
      const counter = this.counters.get(session.id) ?? new Counter(session);
      this.counters.set(session.id, counter);
      if (performance.now() > deadline || !counter.read(session, deadline)) return false;
      this.figures.set(session.id, { ...counter.figures(session), stamp });
      if (budgetMs === Infinity || Date.now() - session.lastActiveMs > LIVE_MS)
        this.counters.delete(session.id);
      this.isSaved &&= isFollowed;
    }
    if (!this.isSaved) this.save(sessions);
    return true;
  }

  /** Nothing, until it has been read. */
  of(session: Session): Overview | undefined {
    const figures = this.figures.get(session.id);
    if (!figures) return undefined;
    const { calls, durationMs, usage } = figures;
    const overview = this.shown.get(figures) ?? {
      title: titleOf(session, figures),
      calls,
      durationMs,
      usage,
    };
    this.shown.set(figures, overview);
    return overview;
  }

  /** A cache that cannot be written costs only time. */
  private save(sessions: readonly Session[]): void {
    const kept = Object.fromEntries(sessions.map(({ id }) => [id, this.figures.get(id)]));
    attempt(() => writeAtomically(this.path, JSON.stringify({ format: FORMAT, sessions: kept }), 0o600));
    this.isSaved = true;
  }
}

/** Reads no more of a session than its figures need. */
class Counter {
  private readonly transcripts: TranscriptReader;
  private readonly log: LogReader;
  private readonly logged = new Map<number, Call>();

  constructor(session: Session) {
    const format = hostOf(session)?.transcript;
    this.transcripts = new TranscriptReader(format, () => NO_DESCRIPTION, format?.skipsInLists);
    this.log = new LogReader(session.project, session.key);
  }

  read({ stored }: Session, deadline: number): boolean {
    do if (this.transcripts.read(stored?.files ?? [], deadline)) return this.readLog(deadline);
    while (performance.now() < deadline);
    return false;
  }

  figures(session: Session): Omit<Figures, 'stamp'> {
    return figuresOf(session, this.transcripts.transcript, this.logged.values());
  }

  private readLog(deadline: number): boolean {
    if (this.transcripts.transcript.calls.size > 0) return true;
    const isWhole = attempt(() => this.log.read(deadline - performance.now())) ?? true;
    for (const call of this.log.takeCalls()) this.logged.set(call.key, call);
    return isWhole;
  }
}

/** By the transcript, and by the log where that has no call. */
function figuresOf(
  { stored }: Session,
  transcript: Transcript,
  logged: Iterable<Call>,
): Omit<Figures, 'stamp'> {
  const { calls, usage, titlePosition } = transcript;
  let { firstMs, lastMs } = transcript;
  let amount = [...calls.values()].filter(isShown).length;
  for (const call of calls.size === 0 ? logged : []) {
    amount++;
    firstMs = Math.min(firstMs, call.startMs);
    lastMs = Math.max(lastMs, endOf(call));
  }
  const file = stored?.files.findIndex(({ path }) => path === titlePosition?.path) ?? -1;
  return {
    calls: amount,
    durationMs: Math.max(0, lastMs - firstMs),
    usage: usage.session,
    titleAt: titlePosition && [file, titlePosition.offset],
  };
}

function stampOf({ project, key, stored }: Session): string {
  return [logPath(project, key), ...(stored?.files ?? []).map(({ path }) => path)]
    .map((path) => attempt(() => lstatSync(path, { throwIfNoEntry: false })))
    .map((stats) => (stats ? `${stats.size} ${stats.mtimeMs}` : ''))
    .join();
}

function titleOf(session: Session, { titleAt: [file, offset] = [-1, 0] }: Figures): string | null {
  const path = session.stored?.files[file]?.path;
  const text = path && textAt({ path, offset }, hostOf(session)?.transcript);
  return text ? headingOf(text, MAX_TITLE) : null;
}

function isFigures(value: unknown): value is Figures {
  const { stamp, calls, durationMs, usage, titleAt = [] } = asFields(value);
  const amounts = (Object.keys(NO_USAGE) as (keyof Usage)[]).map((name) => asFields(usage)[name]);
  return (
    typeof stamp === 'string' &&
    Array.isArray(titleAt) &&
    [calls, durationMs, ...amounts.filter((each) => each !== null)].every(
      (each) => asNumber(each) !== undefined,
    )
  );
}
