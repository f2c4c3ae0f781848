import { hasExited, processSpace } from '../platform/pid';

const HOUR_MS = 60 * 60 * 1000;
/** How long a silent session counts as running when there is no process to ask. */
const MAX_SILENCE_MS = 12 * HOUR_MS;
/** After a week, a process of that number is more likely to be another. */
const PID_REUSED_MS = 7 * 24 * HOUR_MS;

/** A host that is killed fires no hook. Only its process being gone tells that its calls will never end. */
export interface HostProcess {
  readonly pid: number;
  /** Where `pid` has a meaning. In a container or sandbox the same number is another process. */
  readonly space: string;
}

export function hostProcessOf(pid: number | undefined): HostProcess | undefined {
  return pid ? { pid, space: processSpace() } : undefined;
}

/** Whether a session that has reported no end is still running: its host's process tells, or else its silence. */
export function isHostAlive(host: HostProcess | undefined, silenceMs: number): boolean {
  if (host?.space !== processSpace()) return silenceMs < MAX_SILENCE_MS;
  return silenceMs < PID_REUSED_MS && !hasExited(host.pid);
}

/** For what must be certain, as when a call is shown as cut off. Silence alone never is. */
export function isKnownToBeGone({ pid, space }: HostProcess): boolean {
  return space === processSpace() && hasExited(pid);
}
