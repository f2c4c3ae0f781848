import type { Variables } from '../platform/environment';
import { PROFILES } from './generated/profiles';
import type { HostId } from './registry';

/** The agent that reads this process's output, if one does. */
export function agentOf(variables: Variables): { host: HostId; session?: string } | undefined {
  const found = Object.values(PROFILES).find(({ shell }) => shell && variables[shell.marker]);
  const name = found?.shell?.sessionVariable;
  return found && { host: found.id, session: name && variables[name] };
}
