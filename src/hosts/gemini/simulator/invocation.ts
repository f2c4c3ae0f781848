import type { Variables } from '../../../platform/environment';
import { inPowerShell, keepingExitCode } from '../../../platform/shells';
import { singleQuoted } from '../../../platform/text';
import { asFields, asText } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import type { Invocation, RunRequest } from '../../simulator';
import { extensionVariables } from '../extensions';
import { projectVariables } from '../hook-facts';

const DEFAULT_TIMEOUT_MS = 60_000;

export function invocation(
  { handler, input, scratch, plugin }: RunRequest,
  { project, environment, disk }: ProjectContext,
): Invocation {
  const isOnWindows = environment.platform === 'win32';
  const quoted = isOnWindows ? forPowerShell : forBash;
  const own = {
    ...projectVariables(project),
    GEMINI_SESSION_ID: asText(input.session_id),
    GEMINI_PLANS_DIR: scratch,
  };
  const pasted = extensionVariables(project, plugin);
  const filled = (value: unknown): string =>
    plugin
      ? String(value).replace(/\$\{(.*?)\}/g, (whole, name: string) => pasted[name] ?? whole)
      : fillIn(String(value), environment.variables);
  const command = Object.entries(own).reduce(
    (text, [name, value = '']) => text.replaceAll(`$${name}`, () => quoted(value)),
    filled(handler.command),
  );
  const added = Object.entries(asFields(handler.env)).map(([name, value]) => [name, filled(value)] as const);
  return {
    ...(isOnWindows
      ? inPowerShell(keepingExitCode(command), environment, disk)
      : { program: 'bash', args: ['-c', command] }),
    folder: project,
    variables: { ...environment.variables, ...own, ...Object.fromEntries(added) },
    stdin: JSON.stringify(input),
    timeoutMs: Number(handler.timeout ?? DEFAULT_TIMEOUT_MS) || 1,
  };
}

/** What the host does to every string of its settings, whatever quotes stand in it. */
function fillIn(text: string, variables: Variables): string {
  return text.replace(
    /\$(?:(\w+)|\{(\w+)(?::-([^}]*))?\})/g,
    (whole, bare: string | undefined, braced: string | undefined, fallback: string | undefined) => {
      const value = variables[bare ?? braced ?? ''];
      return fallback === undefined ? (value ?? whole) : value || fallback;
    },
  );
}

function forPowerShell(value: string): string {
  return /^[\w.-]+$/.test(value) ? value : `'${value.replaceAll("'", "''")}'`;
}

function forBash(value: string): string {
  return /^[\w/.-]+$/.test(value) ? value : singleQuoted(value);
}
