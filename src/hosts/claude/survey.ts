import { join } from 'node:path';
import { MEGABYTE } from '../../base/disk';
import { jsonValue } from '../../base/json';
import { ancestors } from '../../base/paths';
import { asFields, asList, type Fields } from '../../base/unknown';
import type { Entry, OffSwitch, Place, Scope, Setup, Surroundings } from '../host';
import { readFields } from './config-file';
import { configFolder } from './config-folder';
import { heeded } from './hook-facts/heeded';
import { pluginPlaces } from './plugins';
import { wiring } from './wiring';

/** The host's own state file keeps a history, and grows far past any settings file. */
const MAX_STATE_BYTES = 100 * MEGABYTE;

interface Settings {
  readonly path: string;
  readonly values: Fields;
}

export function survey(surroundings: Surroundings): Setup {
  const { project, environment, disk } = surroundings;
  const movedConfig = environment.variables.CLAUDE_CONFIG_DIR || undefined;
  const config = configFolder(environment);
  const own = join(project, '.claude');
  // From the strongest to the weakest.
  const places: Place[] = [
    { holds: 'settings', path: join(own, 'settings.local.json'), scope: 'local' },
    ...(own === config ? [] : placesIn(own, 'project')),
    ...placesIn(config, 'user'),
  ];
  const files = places.filter(({ holds }) => holds === 'settings');
  const settings = files.map(({ path }) => ({ path, values: heeded(readFields(disk, path)) }));
  const state = join(movedConfig ?? environment.home, '.claude.json');
  const trusted = disk.summary(state, MAX_STATE_BYTES, trustedFolders);
  return {
    places: [...places, ...pluginPlaces(surroundings, config, enabledPlugins(settings))],
    trusted: [...ancestors(project), ...ancestors(disk.realPath(project))].some((folder) =>
      trusted.has(folder.replaceAll('\\', '/')),
    ),
    untilTrusted: 'hooks wait in interactive sessions',
    switchedOffBy: (item) => switchedOffBy(settings, item)?.path,
    switchFor: (item) => switchFor(files, item),
  };
}

function placesIn(folder: string, scope: Scope): Place[] {
  return [
    { holds: 'settings', path: join(folder, 'settings.json'), scope },
    ...(['skills', 'commands', 'agents'] as const).map((holds) => ({
      holds,
      path: join(folder, holds),
      scope,
    })),
  ];
}

function enabledPlugins(settings: readonly Settings[]): string[] {
  const choices = new Map(
    settings.toReversed().flatMap(({ values }) => Object.entries(asFields(values.enabledPlugins))),
  );
  return [...choices].filter(([, enabled]) => enabled).map(([id]) => id);
}

function trustedFolders(state: string): Set<string> {
  const projects = Object.entries(asFields(asFields(jsonValue(state)).projects));
  return new Set(
    projects.filter(([, project]) => asFields(project).hasTrustDialogAccepted).map(([folder]) => folder),
  );
}

function switchedOffBy(settings: readonly Settings[], { kind, name, scope }: Entry): Settings | undefined {
  /** The strongest file that has an opinion decides. */
  const deciding = (read: (values: Fields) => unknown, off: unknown): Settings | undefined => {
    const file = settings.find(({ values }) => read(values) !== undefined);
    return file && read(file.values) === off ? file : undefined;
  };
  const { table, off } = wiring.skillSwitch;
  switch (kind) {
    case 'hook':
      return deciding((values) => values.disableAllHooks, true);
    case 'skill':
      return scope === 'plugin' ? undefined : deciding((values) => asFields(values[table])[name], off);
    case 'agent':
      return settings.find(({ values }) => asList(asFields(values.permissions).deny).some(denies(name)));
  }
}

function switchFor(files: readonly Place[], { kind, name, scope }: Entry): OffSwitch | undefined {
  // A switch is one person's choice, so it never goes into the file that the project shares.
  const into = files.find((file) => file.scope === (scope === 'user' ? 'user' : 'local'));
  if (kind === 'agent')
    return { files, into, path: ['permissions', 'deny'], value: `Agent(${name})`, isItem: denies(name) };
  const { table, off } = wiring.skillSwitch;
  return kind === 'skill' && scope !== 'plugin'
    ? { files, into, path: [table, name], value: off }
    : undefined;
}

function denies(agent: string): (rule: unknown) => boolean {
  return (rule) => rule === `Agent(${agent})` || rule === `Task(${agent})`;
}
