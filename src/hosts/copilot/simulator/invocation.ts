import { resolve } from 'node:path';
import { inPowerShell } from '../../../platform/shells';
import { asFields, asList, asNumber, asText } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import type { Invocation, RunRequest } from '../../simulator';
import { fillsIn, hookVariables } from '../hook-facts';

const DEFAULT_TIMEOUT_SECONDS = 30;

export function invocation(
  { handler, input, plugin, file, scratch }: RunRequest,
  { project, environment, disk }: ProjectContext,
): Invocation {
  const { exec, args, env, cwd, timeoutSec, timeout, command } = handler;
  const isWindows = environment.platform === 'win32';
  const own = isWindows
    ? (handler.windows ?? handler.powershell)
    : (handler[environment.platform === 'darwin' ? 'osx' : 'linux'] ?? handler.bash);
  const given = hookVariables(project, plugin, file);
  const line = (asText(own ?? command) ?? 'exit 1').replace(/\$\{(\w+)\}/g, (whole, name: string) =>
    fillsIn(whole, given) ? (given[name] ?? '') : whole,
  );
  const inShell = isWindows
    ? inPowerShell(line, environment, disk)
    : { program: 'bash', args: ['--norc', '--noprofile', '-c', line] };
  const added = Object.entries(asFields(env)).map(([name, value]) => [name, String(value)] as const);
  return {
    ...(asText(exec) ? { program: String(exec), args: asList(args).map(String) } : inShell),
    folder: resolve(plugin?.root ?? project, asText(cwd) ?? '.'),
    variables: {
      ...environment.variables,
      ...given,
      ...(plugin && { COPILOT_PLUGIN_DATA: scratch, CLAUDE_PLUGIN_DATA: scratch }),
      ...Object.fromEntries(added),
    },
    stdin: JSON.stringify(input),
    timeoutMs: (asNumber(timeoutSec ?? timeout) ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
  };
}
