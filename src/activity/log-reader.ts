import { parseEntry, type LogEntry } from './entry';
import { LineReader } from './line-reader';
import { logPath } from './log-files';
import { Pairing } from './pairing';
import { byStart, stepOf, type Step } from './step';

/** Follows one session's log, reading each byte once. */
export class LogReader {
  private readonly lines: LineReader<LogEntry>;
  private pairing = new Pairing();
  private names = { host: '', session: '' };

  constructor(project: string, key: string) {
    this.lines = new LineReader(logPath(project, key), parseEntry);
  }

  /** The steps that are new or different since the last call, by their start. The first call gives them all. */
  readChanges(): Step[] {
    do {
      this.lines.read(
        (entry) => {
          this.names = { host: entry.provider, session: entry.providerRef };
          this.pairing.add(entry);
        },
        () => (this.pairing = new Pairing()),
      );
    } while (this.lines.isBehind);
    return this.pairing
      .takeChanges()
      .sort(byStart)
      .map((call) => stepOf(call, this.names));
  }
}
