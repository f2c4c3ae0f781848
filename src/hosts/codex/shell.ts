import { basename } from 'node:path';
import type { Disk } from '../../platform/disk';
import type { Environment } from '../../platform/environment';
import { inPowerShell } from '../../platform/shells';
import type { Fields } from '../../platform/unknown';
import type { Invocation } from '../simulator';

/** The account's own, whatever `$SHELL` says. For one that it does not know, such as fish, the host takes bash. */
export function shellOf(environment: Environment): string {
  const login = environment.loginShell?.() ?? '';
  return ['sh', 'bash', 'zsh'].includes(basename(login)) ? login : 'bash';
}

export function commandOf(handler: Fields, { platform }: Environment): unknown {
  return (platform === 'win32' && (handler.commandWindows ?? handler.command_windows)) || handler.command;
}

export function inShell(
  handler: Fields,
  environment: Environment,
  disk: Disk,
): Pick<Invocation, 'program' | 'args'> {
  const command = String(commandOf(handler, environment));
  return environment.platform === 'win32'
    ? inPowerShell(command, environment, disk)
    : { program: shellOf(environment), args: ['-c', command] };
}
