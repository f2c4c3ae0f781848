// Switches Trace Hooks on and off for one checkout.
import { basename, dirname, join, normalize, relative, resolve } from 'node:path';
import { jsonValue } from '../formats/json';
import { HOSTS } from '../hosts';
import type { ConfigSource, Host, ProjectContext } from '../hosts/host';
import { INHERITED_PREFIX, MOVED_PREFIX, type Tracing } from '../hosts/tracing';
import type { Variables } from '../platform/environment';
import { Refusal } from '../platform/errors';
import { setText } from '../platform/file-change';
import { listedAmong } from '../platform/git/ignore';
import { tracesFolder } from '../platform/layout';
import { filesMatching } from '../platform/list-files';
import { isLink } from '../platform/paths';
import { asFields, asText } from '../platform/unknown';
import { DAYS, isRecent } from '../sessions/evidence/trace-index';
import type { SetupContext } from './components/context';
import { exclusionOf } from './components/git-exclude';
import { openSettings } from './components/host-settings';
import type { Plan, PlannedChange, WriteOptions } from './components/plan';
import { readOrRefuse } from './components/strict-read';

type TracingHost = Host & { readonly tracing: Tracing };

export const TRACING_HOSTS = Object.values(HOSTS).filter((host): host is TracingHost =>
  Boolean(host.tracing),
);

/** `stalled` is on, but logs nothing or keeps a prefix that the user has changed. `broken` names a script that is gone. */
export type TracingState = 'on' | 'off' | 'stalled' | 'broken';

/** A settings file that sets the prefix. */
interface Prefix extends Pick<ConfigSource, 'path' | 'scope'> {
  readonly value: string;
  readonly isOurs: boolean;
  readonly moved?: string;
  readonly inherited?: string;
}

export function tracingState(context: ProjectContext): TracingState {
  const { disk, environment } = context;
  const states = TRACING_HOSTS.flatMap((host): TracingState | [] => {
    const [first, ...weaker] = prefixesOf(context, host);
    if (!first?.isOurs) return [];
    if (!disk.isFile(first.value)) return 'broken';
    const inherited = weaker.find(({ isOurs }) => !isOurs)?.value ?? first.inherited;
    const isKept = first.moved !== undefined || inherited === first.inherited;
    return isKept && disk.isFolder(tracesFolder(environment)) ? 'on' : 'stalled';
  });
  return states.find((state) => state !== 'on') ?? states[0] ?? 'off';
}

export function planTracing(context: SetupContext, isOn: boolean): Plan {
  const changes = TRACING_HOSTS.flatMap((host) => (isOn ? switchOn : switchOff)(context, host));
  const hosts = TRACING_HOSTS.map(({ title }) => title).join(' and ');
  const note = `This applies to ${hosts} in this checkout, from its next session.`;
  return { changes: [...changes, ...oldLogs(context)], conflicts: [], notes: [note], placesRuntime: false };
}

/** The script comes first, so that no setting ever names one that is missing. */
function switchOn(context: SetupContext, host: TracingHost): PlannedChange[] {
  const { project, environment } = context;
  const { tracing } = host;
  const prefixes = prefixesOf(context, host);
  const path = prefixes.find(({ isOurs }) => isOurs)?.path ?? join(project, tracing.settingsFile);
  const own = prefixes.find((each) => each.path === path);
  const other = prefixes.find((each) => each !== own && !each.isOurs);
  const obstacle =
    tracing.obstacle(environment) ??
    (other && ['managed', 'local'].includes(other.scope)
      ? `${other.path} sets ${tracing.variable}, and overrules this checkout`
      : undefined) ??
    (listedAmong(context, [tracing.settingsFile]).length > 0
      ? `git tracks ${tracing.settingsFile}, which would get a path of this machine`
      : undefined);
  if (obstacle) throw new Refusal(`Trace Hooks cannot be switched on: ${obstacle}.`);

  const [script, traces] = [tracing.scriptPath(environment), tracesFolder(environment)];
  const moved = own?.isOurs ? own.moved : own?.value;
  const exported = environment.variables[tracing.variable];
  const inherited = other?.value ?? (exported === script ? own?.inherited : exported);
  return [
    ...write(context, script, tracing.script(environment), 'times each hook', {
      within: dirname(script),
      isExecutable: true,
    }),
    ...write(context, join(traces, '.gitignore'), '*\n', 'the folder for the logs', { within: traces }),
    ...[exclusionOf(context, tracing.settingsFile) ?? []].flat(),
    ...setVariables(context, host, path, {
      [tracing.variable]: script,
      [MOVED_PREFIX]: moved,
      [INHERITED_PREFIX]: moved === undefined ? inherited : undefined,
    }),
  ];
}

/** The script stays: other checkouts and open sessions may name it. */
function switchOff(context: SetupContext, host: TracingHost): PlannedChange[] {
  return prefixesOf(context, host)
    .filter(({ isOurs }) => isOurs)
    .flatMap(({ path, moved }) =>
      setVariables(context, host, path, {
        [host.tracing.variable]: moved,
        [MOVED_PREFIX]: undefined,
        [INHERITED_PREFIX]: undefined,
      }),
    );
}

/** The strongest first. */
function prefixesOf(context: ProjectContext, host: TracingHost): Prefix[] {
  const { table, variable } = host.tracing;
  const scriptName = basename(host.tracing.scriptPath(context.environment));
  return host.survey(context).places.flatMap(({ kind, path, scope }) => {
    const text = kind === 'settings' ? context.disk.readText(path)?.text : undefined;
    const variables = asFields(text?.includes(variable) && asFields(jsonValue(text))[table]);
    const value = asText(variables[variable]);
    if (value === undefined) return [];
    const [moved, inherited] = [asText(variables[MOVED_PREFIX]), asText(variables[INHERITED_PREFIX])];
    return { path, scope, value, isOurs: basename(value) === scriptName, moved, inherited };
  });
}

function setVariables(
  context: SetupContext,
  host: TracingHost,
  path: string,
  variables: Variables,
): PlannedChange[] {
  // In a subfolder or a worktree, the file may be that of the main checkout.
  const { settingsFile, table } = host.tracing;
  const within = path.endsWith(normalize(settingsFile))
    ? resolve(path.slice(0, -settingsFile.length))
    : context.project;
  const found = { containers: {}, file: isLink(path) ? '{}\n' : null };
  const { editor } = openSettings(context, host, relative(context.project, path), found);
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) editor.remove([table, name]);
    else editor.set([table, name], value);
  }
  return write(context, path, editor.text, 'Trace Hooks', { within, isUsers: true });
}

function oldLogs(context: SetupContext): PlannedChange[] {
  const within = tracesFolder(context.environment);
  return filesMatching(within, /\.jsonl$/)
    .filter((path) => !isRecent(context.disk.stat(path)?.mtimeMs ?? Date.now()))
    .flatMap((path) => write(context, path, undefined, `older than ${DAYS} days`, { within }));
}

function write(
  context: SetupContext,
  path: string,
  text: string | undefined,
  reason: string,
  options: WriteOptions,
): PlannedChange[] {
  const before = readOrRefuse(context, path);
  return before?.text === text ? [] : [{ ...setText(path, before, text), reason, ...options }];
}
