import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { Environment } from '../../platform/environment';
import { isInsideAny, keyFor } from '../../platform/paths';
import { asFields, asText } from '../../platform/unknown';
import type { ItemRef, ConfigSource, Scope, HostSetup, ProjectContext } from '../host';
import { readSettings, type SettingsFormat } from '../settings-format';
import { filesThatSet, valueIn, type LoadedSettings, type OffSwitch } from '../switches';
import { events } from './events';
import { AGENTS, installedExtensions, SKILLS } from './extensions';
import { policyFiles } from './policy';

const SETTINGS: SettingsFormat = {
  syntax: 'jsonc',
  encoding: 'utf-8',
  rejectsBom: true,
  rejectsEmpty: true,
  isVital: true,
};

export function homeOf({ home, variables }: Environment): string {
  return variables.GEMINI_CLI_HOME || home;
}

export function survey(context: ProjectContext): HostSetup {
  const { project, environment, disk } = context;
  const home = homeOf(environment);
  const { overrides, defaults } = policyFiles(context);
  const managed = (path: string): ConfigSource => ({
    kind: 'settings',
    path,
    scope: 'managed',
    format: SETTINGS,
  });
  const places = [
    ...overrides.map(managed),
    ...(project === home ? [] : placesIn(project, 'project')),
    ...placesIn(home, 'user'),
    ...defaults.map(managed),
    ...installedExtensions(context, home),
  ];
  // From the strongest to the weakest.
  const files = places
    .filter(({ kind }) => kind === 'settings')
    .map((place) => ({ ...place, values: readSettings(disk, place.path, 'jsonc') }));
  const trusted = isTrusted(context, files);
  return {
    places,
    trusted,
    untilTrusted: "it runs no hooks here, and leaves out this project's skills and agents",
    awaitsTrust: ({ kind, scope }) => !trusted && (scope === 'project' || kind === 'hook'),
    switchesFor: (item) => switchesFor(files, item),
    awaitsApproval({ kind, name, scope, source, hook }) {
      if (hook) return spoiledEvent(files, hook.event);
      if (kind !== 'agent' || scope !== 'project' || !source) return undefined;
      const projects = readSettings(disk, join(home, '.gemini/acknowledgments/agents.json'), 'json');
      const key =
        keyFor(projects, disk.realPath(project), environment) ?? keyFor(projects, project, environment);
      const known = asFields(projects[key ?? project])[name];
      if (known === createHash('sha256').update(source.bytes.toString()).digest('hex')) return undefined;
      const state = known ? 'has changed since you acknowledged it' : 'is new to Gemini CLI';
      return `This agent ${state}, so the model is not told of it. Start gemini here, and choose "Acknowledge and Enable".`;
    },
  };
}

/** The host stumbles over a matcher that is no string, and then runs none of that event's hooks. */
function spoiledEvent(files: readonly LoadedSettings[], event: string): string | undefined {
  const isOdd = (entry: unknown): boolean => typeof (asFields(entry).matcher || '') !== 'string';
  const file =
    events.get(event)?.matcher && files.find((each) => [valueIn(each, ['hooks', event])].flat().some(isOdd));
  return (
    file &&
    `Gemini CLI runs no hook on ${event} while a matcher in ${file.path} is not a string. Correct that one.`
  );
}

function placesIn(base: string, scope: Scope): ConfigSource[] {
  return [
    { kind: 'settings', path: join(base, '.gemini/settings.json'), scope, format: SETTINGS },
    { kind: 'skills', path: join(base, '.agents/skills'), scope, layout: SKILLS },
    { kind: 'skills', path: join(base, '.gemini/skills'), scope, layout: SKILLS },
    { kind: 'agents', path: join(base, '.gemini/agents'), scope, layout: AGENTS },
  ];
}

/** Of the entries that cover the project, the longest decides. */
function isTrusted(
  { project, environment, disk }: ProjectContext,
  files: readonly LoadedSettings[],
): boolean {
  const { GEMINI_CLI_TRUST_WORKSPACE: forced, GEMINI_CLI_TRUSTED_FOLDERS_PATH: moved } =
    environment.variables;
  if (forced === 'true' || forced === 'false') return forced === 'true';
  const folder = join(homeOf(environment), '.gemini');
  const outside = files.filter(({ scope }) => scope !== 'project');
  if (filesThatSet({ files: outside, path: ['security', 'folderTrust', 'enabled'], value: false }).length > 0)
    return true;
  const [deciding] = Object.entries(readSettings(disk, moved || join(folder, 'trustedFolders.json'), 'jsonc'))
    .filter(([path, level]) =>
      isInsideAny(
        [disk.realPath(level === 'TRUST_PARENT' ? dirname(path) : path)],
        disk.realPath(project),
        environment,
      ),
    )
    .sort(([a], [b]) => b.length - a.length);
  return deciding !== undefined && deciding[1] !== 'DO_NOT_TRUST';
}

function switchesFor(files: readonly LoadedSettings[], item: ItemRef): OffSwitch[] {
  const into = files.find(
    ({ scope }) => scope === (item.scope === 'plugin' ? 'user' : item.scope) && scope !== 'managed',
  );
  const all = (table: string): OffSwitch => ({
    files,
    path: [table, 'enabled'],
    value: false,
    isBroad: true,
  });
  /** A list of the built-in tools that leaves out the one by which the model starts this. */
  const without = (tool: string): OffSwitch => ({
    files,
    path: ['tools', 'core'],
    value: undefined,
    isOff: (list) => Array.isArray(list) && !list.includes(tool),
    isBroad: true,
  });
  switch (item.kind) {
    // A name in this list stands for that command on every event.
    case 'hook':
      return [
        all('hooksConfig'),
        { files, path: ['hooksConfig', 'disabled'], value: undefined, isItem: names(item) },
      ];
    case 'skill':
      return [
        all('skills'),
        without('activate_skill'),
        { files, into, path: ['skills', 'disabled'], value: item.name, isItem: names(item) },
      ];
    case 'agent':
      return [
        { files, path: ['experimental', 'enableAgents'], value: false, isBroad: true },
        without('invoke_agent'),
        { files, into, path: ['agents', 'overrides', item.name, 'enabled'], value: false },
      ];
  }
}

function names({ kind, name, hook }: ItemRef): (listed: unknown) => boolean {
  return kind === 'hook'
    ? (listed) => String(listed) === (asText(hook?.handler.name) ?? hook?.handler.command)
    : (listed) => String(listed).toLowerCase() === name.toLowerCase();
}
