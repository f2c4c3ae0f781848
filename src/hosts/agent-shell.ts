import type { Variables } from '../platform/environment';
import type { HostId } from './envelope';

/** The variable that marks a command which a host runs for its agent, and the one that names the session. */
const MARKS: readonly { host: HostId; mark: string; session?: string }[] = [
  { host: 'claude', mark: 'CLAUDECODE', session: 'CLAUDE_CODE_SESSION_ID' },
  { host: 'codex', mark: 'CODEX_THREAD_ID', session: 'CODEX_THREAD_ID' },
  { host: 'gemini', mark: 'GEMINI_CLI' },
];

/** The agent that reads this process's output, if one does. */
export function agentOf(variables: Variables): { host: HostId; session?: string } | undefined {
  const found = MARKS.find(({ mark }) => variables[mark]);
  return found && { host: found.host, session: found.session && variables[found.session] };
}
