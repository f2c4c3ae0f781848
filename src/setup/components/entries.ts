import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { launchesOf, type Launch } from '../../analysis/inventory/launches';
import { stringAt, type Tree } from '../../formats/tree';
import type { WrittenHook } from '../../hosts/hook-format';
import type { Host } from '../../hosts/host';
import { repositoryAround } from '../../platform/git/folder';
import type { Fields } from '../../platform/unknown';
import { RUNNER, type Component } from './catalogue';
import type { SetupContext } from './context';
import { SCRIPT_IDS, withScripts } from './handlers';

/** What Tackle's own commands, of any release, run besides the script, and what users add to find it or set its variables. */
const PLUMBING = new Set([
  'trap',
  'cat',
  'sleep',
  'printf',
  '[',
  'break',
  'exit',
  'true',
  'cd',
  'env',
  'export',
  'git',
  'sh',
]);

/** A hook in a settings file that starts a component's script. */
export interface WiredEntry {
  readonly event: string;
  readonly hook: WrittenHook;
  /** Whether it does nothing else. A command that the user has joined to one of theirs is theirs. */
  readonly isOwn: boolean;
  /** Where it starts the runner, the scripts that it names. */
  readonly shared?: readonly string[];
}

/** Entries are known by their command: the host may strip any key that marked them. */
export function startsScript(launch: Launch, project: string, { id, path }: Component): boolean {
  return startsFile(launch, project, path) || (namedToRunner(launch, project)?.includes(id) ?? false);
}

/** The words after the runner's path and the host's id. Nothing, for any other launch. */
function namedToRunner(launch: Launch, project: string): string[] | undefined {
  if (!startsFile(launch, project, RUNNER.path)) return undefined;
  const words = launch.args.map(({ value, source }) => value ?? source.text);
  return words.slice(words.findIndex((word) => word.includes(basename(RUNNER.path))) + 2);
}

function startsFile({ script, program, args }: Launch, project: string, path: string): boolean {
  if (script !== undefined) return script === join(project, path);
  // Where only running the command would tell the program or the folder, the path's end still does.
  const mayBeNode = program === undefined || basename(program) === 'node';
  return (
    mayBeNode &&
    args.some(({ source }) =>
      `/${source.text}`
        .replace(/["']/g, '')
        .replace(/\)(?!\/)/g, '/')
        .endsWith(`/${path}`),
    )
  );
}

/** Misplaced and hidden ones too, which have no path. */
export function entriesOf(
  project: string,
  host: Host,
  settings: Tree | undefined,
  component: Component,
): WiredEntry[] {
  const shell = { folder: project, variables: host.hookVariables(project) };
  const isOurs = (launch: Launch): boolean => startsScript(launch, project, component);
  return host.hookFormat.read(settings).flatMap((hook) => {
    const command = stringAt(hook.nodes.command) ?? '';
    const launches =
      (component.triggers.length > 0 || component === RUNNER) && command.includes(component.id)
        ? launchesOf(command, shell)
        : [];
    if (!launches.some(isOurs)) return [];
    const shared = launches.map((launch) => namedToRunner(launch, project)).find(Boolean);
    const isOwn =
      launches.every((launch) => isOurs(launch) || PLUMBING.has(basename(launch.program ?? ''))) &&
      (shared ?? []).every((id) => SCRIPT_IDS.includes(id));
    return { event: hook.event.key, hook, isOwn, shared };
  });
}

/** Whether a hook differs from the handlers that were installed, by event. */
export function isEntryEdited(host: Host, hook: WrittenHook, installed: Record<string, Fields>): boolean {
  const wired = installed[hook.event.key];
  if (!wired) return true;
  const entries = [host.hookFormat.entryOf(hook), host.hookFormat.build(wired).entry];
  const [live, base] = entries.map((entry) => withScripts(entry, host, []));
  return !isDeepStrictEqual(live, base);
}

/** Whether a project lies below the root of its repository. */
export function isNested({ project, disk }: Pick<SetupContext, 'project' | 'disk'>): boolean {
  return (repositoryAround(project, disk) ?? project) !== project;
}
