import { join } from 'node:path';
import type { Variables } from '../../../platform/environment';
import { inPowerShell, keepingExitCode } from '../../../platform/shells';
import { asFields, asNumber, asText, type Fields } from '../../../platform/unknown';
import type { Plugin, ProjectContext } from '../../host';
import type { Invocation, RunRequest } from '../../simulator';
import { configFolder } from '../config-folder';
import { gitBashOf } from '../git-bash';
import { events } from '../hook-facts/events';
import { fillsForPowerShell } from '../hook-facts/variables';

const DEFAULT_TIMEOUT_SECONDS = 600;
const SECONDS_BY_EVENT = new Map([['UserPromptSubmit', 30]]);
const GET_ENV_FILE = ['SessionStart', 'Setup', 'CwdChanged', 'FileChanged'];

export function invocation(request: RunRequest, context: ProjectContext): Invocation {
  const { event, handler, input, settings, root, plugin, scratch } = request;
  const { project, environment } = context;
  const placeholders = {
    CLAUDE_PROJECT_DIR: project,
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: plugin && (dataFolder(plugin, context) ?? scratch),
  };
  const seconds = asNumber(handler.timeout) ?? events.get(event)?.graceSeconds ?? SECONDS_BY_EVENT.get(event);
  return {
    ...programOf(handler, placeholders, context),
    folder: project,
    variables: {
      ...environment.variables,
      ...variablesIn(settings),
      ...placeholders,
      CLAUDECODE: '1',
      CLAUDE_CODE_SESSION_ID: asText(input.session_id),
      CLAUDE_ENV_FILE: GET_ENV_FILE.includes(event) ? join(scratch, 'env.sh') : undefined,
    },
    // On one line, which hooks that use `read` or `grep` rely on.
    stdin: `${JSON.stringify(input)}\n`,
    timeoutMs: (seconds ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
  };
}

function programOf(
  handler: Fields,
  placeholders: Variables,
  { environment, disk }: ProjectContext,
): Pick<Invocation, 'program' | 'args'> {
  const command = String(handler.command);
  if (Array.isArray(handler.args)) {
    const filled = (word: unknown): string =>
      String(word).replace(/\$\{(CLAUDE_\w+)\}/g, (whole, name: string) => placeholders[name] ?? whole);
    return { program: filled(command), args: handler.args.map(filled) };
  }
  const posix = environment.platform === 'win32' ? gitBashOf({ environment, disk }) : '/bin/sh';
  if (handler.shell === 'bash' || (posix && handler.shell !== 'powershell'))
    return { program: posix ?? 'bash.exe of Git for Windows', args: ['-c', command] };
  const prefixed = command.replace(/\$\{(\w+)\}/g, (whole, name: string) =>
    fillsForPowerShell(whole) ? `\${env:${name}}` : whole,
  );
  return inPowerShell(keepingExitCode(prefixed), environment, disk);
}

function variablesIn(settings: readonly Fields[]): Variables {
  const entries = settings.toReversed().flatMap(({ env }) => Object.entries(asFields(env)));
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}

/** The host names it `plugin-marketplace`, and makes it when the plugin first needs it. */
function dataFolder({ name }: Plugin, { environment, disk }: ProjectContext): string | undefined {
  const store = join(configFolder(environment), 'plugins/data');
  const [only, ...others] = disk.list(store).filter((folder) => folder.startsWith(`${name}-`));
  return only && others.length === 0 ? join(store, only) : undefined;
}
