import type { Surroundings } from '../../hosts/host';

export interface Context extends Surroundings {
  /** The folder of the running Tackle: the extension, the npm package or the runtime. */
  readonly packageRoot: string;
}
