import { dirname } from 'node:path';
import { projectOf } from '../../analysis/inventory/project-of';
import { Disk } from '../../platform/disk';
import { currentEnvironment } from '../../platform/environment';
import type { SetupContext } from '../../setup/components/context';

/** This code runs as `dist/cli.cjs`. */
export const PACKAGE_ROOT = dirname(__dirname);

export function currentContext(): SetupContext {
  const [environment, disk] = [currentEnvironment(), new Disk()];
  return {
    project: projectOf(process.cwd(), environment, disk),
    environment,
    disk,
    packageRoot: PACKAGE_ROOT,
  };
}
