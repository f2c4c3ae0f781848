import { attempt } from '../../platform/errors';
import { LineReader } from '../../platform/line-reader';
import { statePath } from '../../platform/state-folder';
import { asFields, asList, asNumber, asText } from '../../platform/unknown';
import { MAX_DURATION_MS } from './entry';
import type { Lifetime } from './lifetime';
import type { Mark, RunAction } from './mark';

interface Run {
  /** The key of its session's log, if a session's event set it off. */
  readonly session?: string;
  readonly mark: Mark;
}

/** Follows the workflow's history. Runs that it has read stay when the file is cut. */
export class WorkflowRuns {
  private readonly runs = new Map<string, Run>();
  private readonly lines: LineReader<Run>;

  constructor(project: string) {
    this.lines = new LineReader(statePath(project, 'workflow', 'history.jsonl'), parseRun);
  }

  /** Catches up with the file, and says whether it held anything new. */
  read(): boolean {
    const known = this.runs.size;
    // A history that cannot be read must not hide the calls.
    attempt(() => {
      do this.lines.read((run) => this.runs.set(run.mark.key, run));
      while (this.lines.isBehind);
    });
    return this.runs.size > known;
  }

  /** The runs that a session set off, and those of no session that fell in its time. */
  of(key: string, lifetime: Lifetime): Mark[] {
    return [...this.runs.values()]
      .filter(({ session, mark }) => (session ? session === key : lifetime.includes(mark.startMs)))
      .map(({ mark }) => mark);
  }
}

function parseRun(line: string): Run | undefined {
  const run = asFields(attempt((): unknown => JSON.parse(line.trim())));
  const [hook, status, session] = [run.hook, run.status, run.session].map(asText);
  const startMs = Date.parse(asText(run.time) ?? '');
  if (!hook || !status || !(startMs >= 0)) return undefined;
  const [id, title = ''] = [asText(asFields(run.task).id), asText(asFields(run.task).title)];
  const mark: Mark = {
    key: `run-${startMs}-${hook}-${session ?? ''}-${id ?? ''}`,
    kind: 'workflow',
    title: `Workflow: ${hook}`,
    startMs,
    status,
    message: asText(run.message),
    durationMs: durationOf(run.durationMs) ?? 0,
    task: id ? { id, title } : null,
    actions: asList(run.actions).flatMap(actionOf),
  };
  return { session, mark };
}

function actionOf(value: unknown): RunAction | [] {
  const action = asFields(value);
  const [name, status, message] = [action.name, action.status, action.message].map(asText);
  return name && status ? { name, status, durationMs: durationOf(action.durationMs), message } : [];
}

function durationOf(value: unknown): number | null {
  const ms = asNumber(value) ?? -1;
  return ms >= 0 && ms <= MAX_DURATION_MS ? ms : null;
}
