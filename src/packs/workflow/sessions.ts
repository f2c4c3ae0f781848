// Which agent sessions are running. A host that is killed fires no hook, so its process tells, or else its silence.
import { basename } from 'node:path';
import { isKnownToBeGone, processSpace } from '../../sessions/activity/host-process';
import { readStateJson, removeStateFile, sessionKey, writeStateJson } from '../../platform/state-folder';
import { asFields, asList, asNumber, asText } from '../../platform/unknown';
import type { Envelope } from '../../hosts/envelope';
import { filesIn, workflowPath } from './state';

const MAX_SILENCE_MS = 12 * 60 * 60 * 1000;
/** After a week, a process of that number is more likely to be another. */
const PID_REUSED_MS = 14 * MAX_SILENCE_MS;

interface Session {
  readonly key: string;
  readonly seenMs: number;
  /** The processes above the session's last hook, until the host's is known. */
  readonly above: readonly unknown[];
  readonly hostPid?: number;
  readonly space: string;
}

/** Their keys, the last active one first. */
export function runningSessions(project: string): string[] {
  return sessionsIn(project)
    .filter(isRunning)
    .sort((a, b) => b.seenMs - a.seenMs)
    .map(({ key }) => key);
}

/** Notes that the event's session is alive, forgets those that are not, and returns the keys of the latter. */
export async function noteSession({
  projectPath: project,
  provider,
  providerRef,
  event,
  payload,
}: Envelope): Promise<string[]> {
  const key = sessionKey(provider, providerRef);
  const sessions = sessionsIn(project);
  const dead = sessions.filter((session) => !isRunning(session)).map((session) => session.key);
  for (const each of dead) forgetSession(project, each);
  // Another process may be the one that resumes a session.
  const known =
    event === 'SessionStart' ? undefined : sessions.find((each) => each.key === key && !dead.includes(key));
  const named = payload.hostPid ?? known?.hostPid;
  // Not every host names its process. It is the nearest one that is above two of its hooks.
  const above = named ? [] : (await import('../../platform/processes/ancestors')).ancestorPids();
  const hostPid = named ?? above.find((pid) => known?.above.includes(pid));
  writeStateJson(project, pathOf(project, key), {
    seenMs: Date.now(),
    above,
    hostPid,
    space: processSpace(),
  });
  return dead;
}

export function forgetSession(project: string, key: string): void {
  removeStateFile(project, pathOf(project, key));
}

function isRunning({ seenMs, hostPid, space }: Session): boolean {
  const silenceMs = Math.abs(Date.now() - seenMs);
  if (!hostPid || space !== processSpace()) return silenceMs < MAX_SILENCE_MS;
  return silenceMs < PID_REUSED_MS && !isKnownToBeGone({ pid: hostPid, space });
}

function sessionsIn(project: string): Session[] {
  return filesIn(project, 'sessions').map((path) => {
    const { seenMs, above, hostPid, space } = asFields(readStateJson(path));
    return {
      key: basename(path, '.json'),
      seenMs: asNumber(seenMs) ?? 0,
      above: asList(above),
      hostPid: asNumber(hostPid),
      space: asText(space) ?? '',
    };
  });
}

function pathOf(project: string, key: string): string {
  return workflowPath(project, 'sessions', `${key}.json`);
}
