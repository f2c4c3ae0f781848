// Which agent sessions are running. A host that is killed fires no hook, so its process tells, or else its silence.
import { basename } from 'node:path';
import { isKnownToBeGone, processSpace } from '../activity/host-process';
import { readStateJson, removeStateFile, sessionKey, writeStateJson } from '../base/state-folder';
import { asFields, asNumber, asText } from '../base/unknown';
import type { Envelope } from '../hosts/envelope';
import { filesIn, workflowPath } from './state';

const MAX_SILENCE_MS = 12 * 60 * 60 * 1000;
/** After a week, a process of that number is more likely to be another. */
const PID_REUSED_MS = 14 * MAX_SILENCE_MS;

interface Session {
  readonly key: string;
  readonly seenMs: number;
  /** The process that started the session's last hook. */
  readonly parent?: number;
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
export function noteSession({ projectPath: project, provider, providerRef, payload }: Envelope): string[] {
  const key = sessionKey(provider, providerRef);
  const sessions = sessionsIn(project);
  const dead = sessions.filter((session) => !isRunning(session)).map((session) => session.key);
  for (const each of dead) forgetSession(project, each);
  // Not every host names its process. One that has started two hooks is no shell in between.
  const isHost = sessions.some((session) => session.key === key && session.parent === process.ppid);
  const hostPid = payload.hostPid ?? (isHost ? process.ppid : undefined);
  writeStateJson(project, pathOf(project, key), {
    seenMs: Date.now(),
    parent: process.ppid,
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
    const { seenMs, parent, hostPid, space } = asFields(readStateJson(path));
    return {
      key: basename(path, '.json'),
      seenMs: asNumber(seenMs) ?? 0,
      parent: asNumber(parent),
      hostPid: asNumber(hostPid),
      space: asText(space) ?? '',
    };
  });
}

function pathOf(project: string, key: string): string {
  return workflowPath(project, 'sessions', `${key}.json`);
}
