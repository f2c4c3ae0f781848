// Copied into a project with guard-commands, so that it needs no install.
import { checkCommand } from 'cc-safety-net/api';

// The library's default for a user with no policy file. Left alone, it would also block `source .env`.
Object.assign(globalThis, {
  __CC_SAFETY_NET_EMBEDDED_POLICY__: { version: 1, secret_protection: { enabled: false } },
});

/** Why a shell command must not run in this folder, if it must not. */
export function objectionTo(command: string, cwd: string): string | undefined {
  const result = checkCommand({ command, cwd });
  return result.kind === 'deny' ? result.reason : undefined;
}
