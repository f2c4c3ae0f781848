// Which agent sessions are running.
import type { Envelope } from '../hosts/envelope';
import { processSpace } from '../platform/pid';
import { asList, asNumber, asText } from '../platform/unknown';
import { isHostAlive, type HostProcess } from './host-process';
import { sessionOf, SessionStore, type SessionAddress } from './store';

interface Heartbeat {
  readonly seenMs: number;
  /** The processes above the session's last hook, until the host's is known. */
  readonly above: readonly number[];
  readonly hostPid?: number;
  readonly space: string;
}

const heartbeats = new SessionStore<Heartbeat>('running');

/** Their keys, the last active one first. */
export function runningSessions(project: string): string[] {
  return heartbeats
    .list(project)
    .map((session) => ({ key: session.key, heartbeat: heartbeats.read(session) }))
    .filter(({ heartbeat }) => isRunning(heartbeat))
    .sort((a, b) => (b.heartbeat.seenMs ?? 0) - (a.heartbeat.seenMs ?? 0))
    .map(({ key }) => key);
}

/** For a host that does not name its session to commands: the one whose process is above this one, else the last active. */
export function sessionAbove(project: string, prefix: string, above: readonly number[]): string | undefined {
  const keys = runningSessions(project).filter((key) => key.startsWith(prefix));
  return keys.find((key) => above.includes(heartbeats.read({ project, key }).hostPid ?? 0)) ?? keys[0];
}

/** The host's process, where the session's hooks have found it. */
export function hostProcessFound(session: SessionAddress): HostProcess | undefined {
  return processIn(heartbeats.read(session));
}

/** Notes that the event's session is alive, forgets those that are not, and returns the keys of the latter. */
export async function noteSession(event: Envelope): Promise<string[]> {
  const session = sessionOf(event);
  // After /clear, the same process goes on with another session.
  const clearedPid =
    event.event === 'SessionStart' && event.payload.cause === 'clear' && event.payload.hostPid;
  const dead = heartbeats.list(session.project).filter((each) => {
    const heartbeat = heartbeats.read(each);
    return !isRunning(heartbeat) || (clearedPid && heartbeat.hostPid === clearedPid);
  });
  dead.forEach(forgetSession);
  // Another process may be the one that resumes a session.
  const known = event.event === 'SessionStart' ? {} : heartbeats.read(session);
  const named = event.payload.hostPid ?? asNumber(known.hostPid);
  // Not every host names its process. It is the nearest one that is above two of its hooks.
  const above = named ? [] : (await import('../platform/processes/ancestors')).ancestorPids();
  const hostPid = named ?? above.find((pid) => asList(known.above).includes(pid));
  heartbeats.write(session, { seenMs: Date.now(), above, hostPid, space: processSpace() });
  return dead.map(({ key }) => key);
}

export function forgetSession(session: SessionAddress): void {
  heartbeats.remove(session);
}

function isRunning(heartbeat: Partial<Heartbeat>): boolean {
  return isHostAlive(processIn(heartbeat), Math.abs(Date.now() - (heartbeat.seenMs ?? 0)));
}

function processIn({ hostPid, space }: Partial<Heartbeat>): HostProcess | undefined {
  const pid = asNumber(hostPid);
  return pid ? { pid, space: asText(space) ?? '' } : undefined;
}
