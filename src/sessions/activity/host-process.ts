import { readlinkSync } from 'node:fs';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { hasExited } from '../../platform/pid';

/** A host that is killed fires no hook. Only its process being gone tells that its calls will never end. */
export interface HostProcess {
  readonly pid: number;
  /** Where `pid` has a meaning. In a container or sandbox the same number is another process. */
  readonly space: string;
}

export function processSpace(): string {
  return attempt(() => readlinkSync('/proc/self/ns/pid')) ?? currentEnvironment().platform;
}

export function isKnownToBeGone({ pid, space }: HostProcess): boolean {
  return space === processSpace() && hasExited(pid);
}
