import { basename } from 'node:path';
import type { Environment } from '../../platform/environment';

/** The account's own, whatever `$SHELL` says. For one that it does not know, such as fish, the host takes bash. */
export function shellOf(environment: Environment): string {
  const login = environment.loginShell?.() ?? '';
  return ['sh', 'bash', 'zsh'].includes(basename(login)) ? login : 'bash';
}
