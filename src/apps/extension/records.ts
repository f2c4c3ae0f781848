import type { Health } from '../../health/rows/model';
import { withRecords } from '../../health/rows/records';
import type { Poller } from '../../platform/poller';
import { TraceIndex } from '../../sessions/evidence/trace-index';
import type { SetupContext } from '../../setup/components/context';

const FIRST_PAUSE_MS = 500;
const MIN_PAUSE_MS = 3000;
const MAX_PAUSE_MS = 30_000;
/** It waits this many times as long as the last poll took. */
const PAUSE_FACTOR = 50;

/** Follows the transcripts and logs of the projects that it is asked about, while the window has the focus. */
export class Records {
  private readonly traces = new Map<string, TraceIndex>();
  private readonly subscription;
  private pauseMs = FIRST_PAUSE_MS;

  constructor(
    poller: Poller,
    private readonly onChange: () => void,
  ) {
    this.subscription = poller.subscribe(
      () => this.poll(),
      (isFocused) => (isFocused ? this.pauseMs : Infinity),
    );
  }

  addTo(health: Health, { project, environment, disk }: SetupContext): Health {
    const traces = this.traces.get(project) ?? new TraceIndex(project, environment);
    this.traces.set(project, traces);
    return withRecords(health, traces, disk);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async poll(): Promise<void> {
    const started = performance.now();
    const changes = await Promise.all([...this.traces.values()].map((traces) => traces.refresh()));
    const pause = Math.max(MIN_PAUSE_MS, (performance.now() - started) * PAUSE_FACTOR);
    this.pauseMs = Math.min(MAX_PAUSE_MS, pause);
    if (changes.includes(true)) this.onChange();
  }
}
