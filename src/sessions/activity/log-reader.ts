import { LineReader } from '../../platform/line-reader';
import { parseEntry, type LogEntry } from './entry';
import { EventMarks } from './event-marks';
import { Lifetime } from './lifetime';
import { logPath } from './log-files';
import type { Mark, Recording } from './mark';
import { Pairing } from './pairing';
import { byStart, type NamedCall, type Step } from './step';
import { WorkflowRuns } from './workflow-runs';

/** Follows one session's log, reading each byte once. */
export class LogReader {
  private readonly lines: LineReader<LogEntry>;
  private readonly runs: WorkflowRuns;
  private pairing = new Pairing();
  private marks = new EventMarks();
  private lifetime = new Lifetime();
  private marksTaken = 0;
  private latest?: LogEntry;

  constructor(
    project: string,
    private readonly key: string,
    fromByte = 0,
  ) {
    this.lines = new LineReader(logPath(project, key), parseEntry, fromByte);
    this.runs = new WorkflowRuns(project);
  }

  /** Reads on, for `budgetMs` at most, and says whether it reached the end. `onRestart` hears that all before is void. */
  read(budgetMs = Infinity, onRestart?: () => void): boolean {
    const deadline = performance.now() + budgetMs;
    const restart = (): void => {
      [this.pairing, this.marks, this.lifetime] = [new Pairing(), new EventMarks(), new Lifetime()];
      this.marksTaken = -1;
      onRestart?.();
    };
    do this.lines.read((entry) => this.add(entry), restart);
    while (this.lines.isBehind && performance.now() < deadline);
    return !this.lines.isBehind;
  }

  /** Whether the last that it says is that the session has ended. */
  get hasEnded(): boolean {
    return this.latest !== undefined && !this.lifetime.includes(Date.now());
  }

  /** The calls that are new or different since the last time, in no order. */
  takeCalls(): NamedCall[] {
    return this.pairing.takeChanges();
  }

  keyOf(id: string): number | undefined {
    return this.pairing.keyOf(id);
  }

  /** All the marks by their start, if there are new ones. */
  takeMarks(): Mark[] | undefined {
    if (!this.runs.read() && this.marksTaken === this.marks.all.length) return undefined;
    this.marksTaken = this.marks.all.length;
    return [...this.marks.all, ...this.runs.of(this.key, this.lifetime)].sort(byStart);
  }

  /** What is new or different since the last time. The first time, that is the whole session. */
  readRecording(): Recording {
    this.read();
    return { ...this.names, calls: this.takeCalls().sort(byStart), marks: this.takeMarks() ?? [] };
  }

  /** As the hooks were told them: a file's name holds only harmless characters. Empty for an empty log. */
  get names(): Pick<Step, 'host' | 'session'> {
    return { host: this.latest?.provider ?? '', session: this.latest?.providerRef ?? '' };
  }

  private add(entry: LogEntry): void {
    const time = Date.parse(entry.receivedAt);
    this.latest = entry;
    this.pairing.add(entry, time);
    this.marks.add(entry, time);
    this.lifetime.add(entry, time);
  }
}
