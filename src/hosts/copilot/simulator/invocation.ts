import { resolve } from 'node:path';
import { asFields, asList, asNumber, asText } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import type { Invocation, RunRequest } from '../../simulator';
import { hookVariables } from '../hook-facts';

const USUAL_SECONDS = 30;

export function invocation(
  { handler, input, plugin, file, scratch }: RunRequest,
  { project, environment }: ProjectContext,
): Invocation {
  const { exec, args, env, cwd, timeoutSec, timeout, command } = handler;
  const isWindows = environment.platform === 'win32';
  const own = isWindows
    ? (handler.windows ?? handler.powershell)
    : (handler[environment.platform === 'darwin' ? 'osx' : 'linux'] ?? handler.bash);
  const [program = '', ...rest] = asText(exec)
    ? [exec, ...asList(args)].map(String)
    : [
        ...(isWindows ? ['powershell', '-NoProfile', '-Command'] : ['bash', '--norc', '--noprofile', '-c']),
        asText(own ?? command) ?? 'exit 1',
      ];
  const added = Object.entries(asFields(env)).map(([name, value]) => [name, String(value)] as const);
  return {
    program,
    args: rest,
    folder: resolve(plugin?.root ?? project, asText(cwd) ?? '.'),
    variables: {
      ...environment.variables,
      ...hookVariables(project, plugin, file),
      ...(plugin && { COPILOT_PLUGIN_DATA: scratch, CLAUDE_PLUGIN_DATA: scratch }),
      ...Object.fromEntries(added),
    },
    stdin: JSON.stringify(input),
    timeoutMs: (asNumber(timeoutSec ?? timeout) ?? USUAL_SECONDS) * 1000,
  };
}
