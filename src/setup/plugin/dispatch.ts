import { join } from 'node:path';
import { projectOf } from '../../analysis/inventory/project-of';
import { jsonValue } from '../../formats/json';
import type { Host } from '../../hosts/host';
import { attempt } from '../../platform/errors';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { asFields, asText } from '../../platform/unknown';
import { GUARD, type Component } from '../components/catalogue';
import type { SetupContext } from '../components/context';
import { shippedHandlers } from '../components/handlers';
import { readLock } from '../components/lock';
import { IN_PLUGIN, PLUGINS_READER } from './files';

export interface Request {
  readonly host: Host;
  /** The host's name for it. */
  readonly event: string;
  /** Unset, all that the event is wired to run. */
  readonly script?: string;
  readonly input: string;
}

/** The shipped scripts that answer an event as an install in the project would. None of them is the project's. */
export function scriptsDue(
  context: SetupContext,
  { host, event, script, input }: Request,
): { project: string; scripts: string[] } {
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
  const due = IN_PLUGIN.filter((each) => (script ?? each.id) === each.id && isDue(each));
  return { project, scripts: due.map(({ template }) => join(packageRoot, template)) };
}

/** Where the lock is gone or in the middle of a merge, the settings still tell. */
function hasScripts(folder: string, { wiring }: Host, { disk }: SetupContext): boolean {
  return disk.readText(join(folder, wiring.settingsFiles[0]))?.text.includes('/.tackle/hooks/') ?? false;
}
