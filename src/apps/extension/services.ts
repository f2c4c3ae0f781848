import type { Clicks } from './clicks';
import type { HealthView } from './health/view';
import type { Payloads } from './payloads';
import type { Previews } from './previews';
import type { Projects } from './projects';
import type { Reports } from './reports';
import type { Timelines } from './timeline/timelines';

/** What commands work with. */
export interface Services {
  readonly projects: Projects;
  readonly clicks: Clicks;
  readonly health: HealthView;
  readonly previews: Previews;
  readonly reports: Reports;
  readonly payloads: Payloads;
  readonly timelines: Timelines;
}
