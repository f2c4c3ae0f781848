import { Provenance } from '../../health/abilities/provenance';
import type { Health } from '../../health/rows/model';
import type { Poller } from '../../platform/poller';
import type { SetupContext } from '../../setup/components/context';
import { versionIn } from '../../setup/components/runtime';

const MIN_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 300_000;
/** It waits this many times as long as a look takes, so it costs 0.2% of a core. */
const PAUSE_FACTOR = 500;

/** Follows the third-party skills and plugins of the projects that it is asked about, after their rows show. */
export class Provenances {
  private readonly projects = new Map<
    string,
    { provenance: Provenance; health: Health; context: SetupContext }
  >();
  private readonly subscription;
  private pauseMs = MIN_PAUSE_MS;
  private running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly poller: Poller,
    private readonly onChange: () => void,
  ) {
    this.subscription = poller.subscribe(
      () => this.refresh(),
      (isFocused) => (isFocused ? this.pauseMs : Infinity),
    );
  }

  /** `health` is as scanned: a new one means that something has changed on disk, and is worth an early look. */
  addTo(health: Health, context: SetupContext): Health {
    const last = this.projects.get(context.project);
    const provenance = last?.provenance ?? new Provenance(versionIn(context.disk, context.packageRoot));
    this.projects.set(context.project, { provenance, health, context });
    if (last?.health !== health) {
      this.pauseMs = MIN_PAUSE_MS;
      this.poller.reschedule();
    }
    return provenance.addTo(health);
  }

  /** One look at a time, or an older one could undo what the user has just seen. */
  refresh(): Promise<void> {
    const look = this.running.then(() => this.look());
    this.running = look.catch(() => undefined);
    return look;
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private async look(): Promise<void> {
    const started = performance.now();
    let hasChanged = false;
    for (const { provenance, health, context } of this.projects.values())
      hasChanged = (await provenance.refresh(health.rows, context)) || hasChanged;
    // A look that had to inspect something says nothing of what the next will cost.
    const pauseMs = hasChanged ? 0 : (performance.now() - started) * PAUSE_FACTOR;
    this.pauseMs = Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, pauseMs));
    if (hasChanged) this.onChange();
  }
}
