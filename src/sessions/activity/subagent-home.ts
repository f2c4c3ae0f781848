import { constants, readFileSync } from 'node:fs';
import type { Envelope } from '../../hosts/envelope';
import { attempt } from '../../platform/errors';
import { isRedirected, sessionKey, statePath, writeStateFile } from '../../platform/state-folder';

/**
 * The session whose log an event belongs in. A subagent in the background outlives `/clear`, and then reports
 * under the new session's id. It stays with its first, or one call would start in one log and end in another.
 */
export function sessionToLogIn({
  projectPath,
  provider,
  providerRef,
  payload: { agent, hostPid },
}: Envelope): string {
  if (!agent || !hostPid) return providerRef;
  const note = statePath(projectPath, 'sessions', `${sessionKey(provider, `${hostPid}-${agent.id}`)}.agent`);
  attempt(() => writeStateFile(projectPath, note, providerRef, constants.O_EXCL));
  return (!isRedirected(projectPath, note) && attempt(() => readFileSync(note, 'utf8'))) || providerRef;
}
