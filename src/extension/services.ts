import type { Previews } from './previews';
import type { Projects } from './projects';
import type { Timelines } from './timeline/timelines';

/** What commands work with. */
export interface Services {
  readonly projects: Projects;
  readonly previews: Previews;
  readonly timelines: Timelines;
}
