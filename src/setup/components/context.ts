import type { ProjectContext } from '../../hosts/host';

export interface SetupContext extends ProjectContext {
  /** The folder of the running Tackle: the extension, the npm package or the runtime. */
  readonly packageRoot: string;
}
