import { join } from 'node:path';
import { attempt } from '../../platform/errors';
import { jsonValue } from '../../formats/json';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { asFields, asText, type Fields } from '../../platform/unknown';
import { projectOf } from '../../analysis/inventory/project-of';
import { GUARD, type Component } from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { shippedHandlers } from '../components/entries';
import { readLock } from '../components/lock';
import { execute } from '../../platform/processes/execute';
import type { Host } from '../../hosts/host';
import { IN_PLUGIN, PLUGINS_READER } from './files';

const TIMEOUT_MS = 120_000;

export interface Request {
  readonly host: Host;
  /** The host's name for it. */
  readonly event: string;
  /** Unset, all that the event is wired to run. */
  readonly script?: string;
  readonly input: string;
}

/** Answers an event with the shipped scripts, as an install in the project would. It runs none of the project's. */
export async function dispatch(
  context: SetupContext,
  { host, event, script, input }: Request,
): Promise<Fields> {
  const { environment, disk, packageRoot } = context;
  const fields = asFields(jsonValue(input));
  const named = environment.variables[host.hookFacts.variables.project ?? ''];
  const start = named ?? asText(fields.cwd) ?? context.project;
  const project = projectOf(start, environment, disk);
  const isReader = event === 'PreToolUse' && fields.agent_type === PLUGINS_READER;
  const switches = attempt(() => readLock({ ...context, project }))?.components ?? {};
  // Started in a subfolder, the host does not read the project's settings, and so the plugin serves.
  const isInstalled =
    attempt(() => readLock({ ...context, project: start }))?.hosts[host.id] ??
    hasScripts(start, host, context);
  const isIdle =
    Boolean(isInstalled) || isInside(resolveSymlinks(project), resolveSymlinks(environment.home));
  const isDue = (component: Component): boolean =>
    component === GUARD
      ? isReader
      : !isIdle && !switches[component.id]?.disabled && event in shippedHandlers(host, component);
  const replies = await Promise.all(
    IN_PLUGIN.filter((each) => (script ?? each.id) === each.id && isDue(each)).map(({ template }) =>
      execute({
        program: process.execPath,
        args: [join(packageRoot, template), host.id, project],
        folder: project,
        variables: environment.variables,
        stdin: input,
        timeoutMs: TIMEOUT_MS,
      }),
    ),
  );
  return replies.map(({ stdout }) => asFields(jsonValue(stdout))).reduce(joined, {});
}

/** Where the lock is gone or in the middle of a merge, the settings still tell. */
function hasScripts(folder: string, { wiring }: Host, { disk }: SetupContext): boolean {
  return disk.readText(join(folder, wiring.settingsFiles[0]))?.text.includes('/.tackle/hooks/') ?? false;
}

function joined(all: Fields, next: Fields): Fields {
  const entries = Object.entries(next).map(([key, value]): [string, unknown] => {
    const earlier = all[key];
    if (earlier === undefined || earlier === value) return [key, value];
    return [
      key,
      typeof earlier === 'string'
        ? `${earlier}\n\n${String(value)}`
        : joined(asFields(earlier), asFields(value)),
    ];
  });
  return { ...all, ...Object.fromEntries(entries) };
}
