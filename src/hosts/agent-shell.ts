import type { Variables } from '../platform/environment';
import { useRealPipes } from '../platform/processes/sandbox';
import { PROFILES } from './generated/profiles';
import type { HostId } from './registry';

/** The agent that reads this process's output, if one does. */
export function agentOf(variables: Variables): { host: HostId; session?: string } | undefined {
  const found = Object.values(PROFILES).find(({ shell }) => shell && variables[shell.marker]);
  const name = found?.shell?.sessionVariable;
  return found && { host: found.id, session: name && variables[name] };
}

/** For an entry point that an agent's command may start. */
export function adaptToAgentShell(variables: Variables): void {
  if (Object.values(PROFILES).some(({ shell }) => shell?.blocksSockets?.(variables))) useRealPipes();
}

/** The variables with which git sees its hooks and system settings again. Nothing, where no host hides them. */
export function unmaskedGitVariables(variables: Variables): Variables | undefined {
  const changes = Object.values(PROFILES)
    .map(({ shell }) => shell?.unmaskGit?.(variables))
    .find(Boolean);
  return changes && { ...variables, ...changes };
}
