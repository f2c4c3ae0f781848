import type { Clicks } from './clicks';
import type { Payloads } from './payloads';
import type { Previews } from './previews';
import type { Projects } from './projects';
import type { Reports } from './reports';
import type { Timelines } from './timeline/timelines';

/** What commands work with. */
export interface Services {
  readonly projects: Projects;
  readonly clicks: Clicks;
  readonly previews: Previews;
  readonly reports: Reports;
  readonly payloads: Payloads;
  readonly timelines: Timelines;
}
