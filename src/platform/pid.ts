import { readlinkSync } from 'node:fs';
import { currentEnvironment } from './environment';
import { attempt } from './errors';

/** Where a pid has a meaning. In a container or sandbox the same number is another process. */
export function processSpace(): string {
  return attempt(() => readlinkSync('/proc/self/ns/pid')) ?? currentEnvironment().platform;
}

export function hasExited(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
