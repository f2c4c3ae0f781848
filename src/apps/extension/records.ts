import type { SetupContext } from '../../setup/components/context';
import { TraceIndex } from '../../sessions/evidence/trace-index';
import type { Health } from '../../health/rows/model';
import { withRecords } from '../../health/rows/records';

const MIN_PAUSE_MS = 3000;
const MAX_PAUSE_MS = 30_000;
/** It waits this many times as long as the last look took. */
const PAUSE_FACTOR = 50;

/** Follows the transcripts and logs of the projects that it is asked about, in the background. */
export class Records {
  private readonly traces = new Map<string, TraceIndex>();
  private timer?: NodeJS.Timeout = setTimeout(() => void this.look(), 500);

  constructor(private readonly onChange: () => void) {}

  addTo(health: Health, { project, environment, disk }: SetupContext): Health {
    const traces = this.traces.get(project) ?? new TraceIndex(project, environment);
    this.traces.set(project, traces);
    return withRecords(health, traces, disk);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async look(): Promise<void> {
    const started = performance.now();
    const changes = await Promise.all([...this.traces.values()].map((traces) => traces.refresh()));
    if (!this.timer) return;
    const pause = Math.max(MIN_PAUSE_MS, (performance.now() - started) * PAUSE_FACTOR);
    this.timer = setTimeout(() => void this.look(), Math.min(MAX_PAUSE_MS, pause));
    if (changes.includes(true)) this.onChange();
  }
}
