import { dirname } from 'node:path';
import { Disk } from '../base/disk';
import { currentEnvironment } from '../base/environment';
import type { Context } from '../components/context';
import { findProject } from '../components/find-project';

/** This code runs as `dist/cli.cjs`. */
export const PACKAGE_ROOT = dirname(__dirname);

export function currentContext(): Context {
  const environment = currentEnvironment();
  return {
    project: findProject(process.cwd(), environment),
    environment,
    disk: new Disk(),
    packageRoot: PACKAGE_ROOT,
  };
}
