import type { Host, ProjectContext } from '../../hosts/host';
import { grouped } from '../../platform/grouped';
import type { Fields } from '../../platform/unknown';
import { LogReader } from '../activity/log-reader';
import type { Mark, Recording } from '../activity/mark';
import { byStart, type NamedCall, type Session } from '../activity/step';
import { traceFile } from '../evidence/traced-runs';
import { combined, filesWrittenDuring } from './changes';
import { contentOf, recordsOf } from './content';
import { describe } from './describe';
import { HookFinder } from './hook-finder';
import { Join, merge, statusOf, wasKilled, type HostState, type JoinedCall } from './join';
import { hostOf } from './listing';
import { joinMarks } from './marks';
import { isShown } from './recorded';
import { NO_CONTENT, type ChangedFile, type StepContent } from './shown';
import { sumUp } from './sum-up';
import type { Totals } from './totals';
import { TracedHooks } from './traced-hooks';
import type { Transcript } from './transcript';
import { headingOf, textAt, TranscriptReader } from './transcript-reader';

/** After this, nothing says that a call which has not ended is still running. */
const MAX_SILENCE_MS = 10 * 60 * 1000;

/** Follows one session, in Tackle's log and in the host's transcript. Either may be missing. */
export class SessionReader {
  private readonly host?: Host;
  private readonly hooks: HookFinder;
  private log!: LogReader;
  private transcripts!: TranscriptReader;
  private traced!: TracedHooks;
  private join!: Join;
  private readonly changed = new Set<JoinedCall>();
  /** The calls that are running or waiting by the transcript, which may change with no new record. */
  private readonly open = new Set<JoinedCall>();
  private logMarks: readonly Mark[] = [];
  private marksTaken = 0;
  private isLogRead = false;

  /** Set `session` anew as it is listed again, so that new subagents are read. */
  constructor(
    public session: Session,
    private readonly context: ProjectContext,
  ) {
    this.host = hostOf(session);
    this.hooks = new HookFinder(this.host, { ...context, project: session.project });
    this.reset();
  }

  get transcript(): Transcript {
    return this.transcripts.transcript;
  }

  /** The calls as the log has them. */
  get logged(): NamedCall[] {
    return this.join.all.map(({ logged }) => logged).filter((call) => call !== undefined);
  }

  /** Whether the log has been read and has calls, though the transcript may take longer. */
  get hasLoggedCalls(): boolean {
    return this.isLogRead && this.join.all[0]?.logged !== undefined;
  }

  /** Reads on, for about `budgetMs`, and says whether it reached the end. `onRestart` hears that all before is void. */
  read(budgetMs = Infinity, onRestart?: () => void): boolean {
    const [deadline, { log }] = [performance.now() + budgetMs, this];
    const restart = (): void => {
      this.reset();
      onRestart?.();
    };
    this.isLogRead = log.read(budgetMs, restart);
    if (log !== this.log) return false;
    for (const call of log.takeCalls()) this.changed.add(this.join.addLogged(call));
    const isWhole =
      this.isLogRead && this.transcripts.read(this.session.stored?.files ?? [], deadline, restart);
    this.traced.addTo(this.transcript);
    const { changed } = this.transcript;
    for (const call of changed) this.changed.add(this.join.addRecorded(call));
    changed.clear();
    return isWhole;
  }

  /** The calls that are new or different since the last time, in no order. */
  takeCalls(): NamedCall[] {
    let state: HostState | undefined;
    const stateOf = (): HostState => (state ??= this.hostState());
    for (const joined of this.open)
      if (statusOf(joined, stateOf) !== joined.call?.status) this.changed.add(joined);
    const { launches } = this.transcript;
    const context = {
      project: this.session.project,
      hooks: this.hooks,
      agentTypeOf: (id: string) => launches.get(id)?.description.summary || undefined,
    };
    const calls: NamedCall[] = [];
    for (const joined of this.changed) {
      const { key, logged, recorded } = joined;
      if (recorded) {
        const status = statusOf(joined, stateOf);
        [joined.call, joined.timing] = merge(joined, recorded, status, context);
        if (status === 'running' || status === 'waiting') this.open.add(joined);
        else this.open.delete(joined);
      } else if (logged) {
        joined.call = logged.key === key ? logged : { ...logged, key };
      }
      if (joined.call && (logged ?? (recorded && isShown(recorded)))) calls.push(joined.call);
    }
    this.changed.clear();
    return calls;
  }

  /** All the marks by their start, if there are new ones. */
  takeMarks(): Mark[] | undefined {
    const [logged, { transcript }] = [this.log.takeMarks(), this];
    if (!logged && this.marksTaken === transcript.marks.length) return undefined;
    [this.logMarks, this.marksTaken] = [logged ?? this.logMarks, transcript.marks.length];
    return joinMarks(this.logMarks, transcript.marks);
  }

  /** Of the calls that have been taken. */
  totals(): Totals {
    return sumUp(this.join.all, this.transcript, this.hooks);
  }

  /** The whole session, for a reader that has not read yet. */
  readRecording(): Recording {
    while (!this.read());
    const { host, session } = this.log.names.host ? this.log.names : this.session;
    return {
      host,
      session,
      calls: this.takeCalls().sort(byStart),
      marks: this.takeMarks() ?? [],
      totals: this.totals(),
    };
  }

  /** The call with this key. */
  call(key: number): NamedCall | undefined {
    return this.join.all[key]?.call;
  }

  content(key: number): StepContent {
    const { project, stored } = this.session;
    const joined = this.join.all[key];
    const content =
      joined?.recorded && stored
        ? contentOf(recordsOf(joined.recorded, this.host?.transcript), project, stored.folder)
        : NO_CONTENT;
    const reason = `${this.host?.title ?? 'The host'} was killed or crashed before this call had ended.`;
    return joined && wasKilled(joined) ? { ...content, reason } : content;
  }

  prompt(turn: string): string | undefined {
    return textAt(this.transcript.turns.get(turn)?.prompt, this.host?.transcript);
  }

  heading(turn: string, length: number): string {
    return headingOf(this.prompt(turn) ?? '', length);
  }

  /** What the session has changed, or one of its turns. Only git finds a file that a command wrote without naming it. */
  changes({ turn, mayRunGit = false }: { turn?: string; mayRunGit?: boolean } = {}): ChangedFile[] {
    const calls = this.join.all
      .flatMap(({ call, recorded }) =>
        call && recorded && (turn ?? call.turn) === call.turn ? { ...call, recorded } : [],
      )
      .sort(byStart);
    const edits = calls
      .filter(({ recorded }) => recorded.nature === 'edit')
      .flatMap(({ key }) => this.content(key).changes);
    const byFile = grouped(edits, ({ file }) => [file]);
    const others = calls.flatMap(({ recorded, durationMs }) =>
      !recorded.nature && durationMs !== null ? recorded : [],
    );
    const written = [
      ...calls.flatMap((call) => call.written ?? []),
      ...(mayRunGit ? filesWrittenDuring(others, this.session.project) : []),
    ];
    return [...new Set([...byFile.keys(), ...written])].map((file) => ({
      file,
      change: combined(byFile.get(file) ?? []),
    }));
  }

  /** What a hook of this event got for a call, to run the hook on it again. */
  hookInput(key: number, event: string): Fields | undefined {
    const [{ stored }, recorded] = [this.session, this.join.all[key]?.recorded];
    const { call, results } = recorded
      ? recordsOf(recorded, this.host?.transcript)
      : { call: undefined, results: [] };
    if (!stored || !call) return undefined;
    const phase = this.host?.simulator?.eventSequence
      .ofCall(call)
      .find((each) => each.event === event)?.phase;
    const result = phase === 'before' || phase === 'asking' ? undefined : results[0];
    return this.host?.sessionStore?.hookInput?.({
      event,
      stored,
      call,
      result,
      agent: recorded?.thread.agent,
    });
  }

  private hostState(): HostState {
    const told = this.host?.sessionStore?.stateOf?.(this.session.session, this.context.environment);
    const { threads, lastMs } = this.transcript;
    if (told === 'gone' && threads.get(undefined)?.isIdle === false) return 'killed';
    if (told ?? this.log.hasEnded) return told ?? 'gone';
    return Date.now() - lastMs > MAX_SILENCE_MS ? 'silent' : 'working';
  }

  private reset(): void {
    const { project, key, host, session } = this.session;
    this.log = new LogReader(project, key);
    this.traced = new TracedHooks(traceFile(this.context.environment, host, session), this.hooks);
    this.join = new Join((id) => this.log.keyOf(id));
    this.transcripts = new TranscriptReader(this.host?.transcript, (call) =>
      describe(call, project, this.session.stored?.folder ?? project, this.join.find(call.id)?.logged),
    );
    this.changed.clear();
    this.open.clear();
    [this.logMarks, this.marksTaken] = [[], -1];
  }
}
