import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Disk } from '../../platform/disk';
import { keyFor } from '../../platform/paths';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import {
  NO_HOME,
  type ItemRef,
  type ConfigSource,
  type Scope,
  type HostSetup,
  type ProjectContext,
} from '../host';
import { readSettings } from '../settings-format';
import type { LoadedSettings, OffSwitch } from '../switches';
import { hashOf, stateKey } from './approval';
import { CONFIG_FORMAT, HOOKS_FORMAT } from './hook-facts';
import { homeFolder, layersOf, type Layers } from './layers';
import { approvalName, installedPlugins, SKILLS } from './plugins';
import { policyOf } from './policy';
import { shellOf } from './shell';

const CONFIG = 'config.toml';
const AGENTS = { depth: 10, ending: '.toml' } as const;
const APPROVE = 'Start codex here, type /hooks, and trust it.';

export function survey(context: ProjectContext): HostSetup {
  const { environment, disk } = context;
  const home = homeFolder(environment);
  const layers = layersOf(context);
  const own = layers.folders
    .filter((folder) => join(folder, '.codex') !== home)
    .flatMap((folder) =>
      placesIn(disk, folder, join(folder, '.codex'), 'project').map((place) => ({
        ...place,
        startsIn: folder,
      })),
    );
  const inMain =
    environment.home === NO_HOME ? [] : own.flatMap((place) => standIn(disk, layers, place) ?? []);
  const userConfig = join(home, CONFIG);
  const user = readSettings(disk, userConfig, 'toml');
  const projects = asFields(user.projects);
  const levels = [...layers.folders.map((folder) => disk.realPath(folder)), layers.root].map(
    (folder) => asFields(projects[keyFor(projects, folder, environment) ?? folder]).trust_level,
  );
  const trusted = levels.find(Boolean) === 'trusted';

  const states = asFields(asFields(user.hooks).state);
  const keyOf = ({ source, hook, place }: ItemRef): string | undefined => {
    if (!source || !hook) return undefined;
    const plugin = place && plugins.find(({ places }) => places.includes(place));
    if (plugin) return stateKey(approvalName(plugin.id, place), hook);
    const { path } = source;
    const isOwn = own.some((place) => place.path === path);
    const paths = isOwn
      ? [layers.inMainCheckout(path), path]
      : [path, join(disk.realPath(dirname(path)), basename(path))];
    const keys = paths.map((each) => stateKey(each, hook));
    return keys.map((key) => keyFor(states, key, environment)).find(Boolean) ?? keys[0];
  };
  const stateOf = (entry: ItemRef): Fields => asFields(states[keyOf(entry) ?? '']);
  const users = placesIn(disk, environment.home, home, 'user');
  const policy = policyOf(context, SKILLS);
  const loaded = (place: ConfigSource): LoadedSettings => ({
    ...place,
    values: readSettings(disk, place.path, 'toml'),
  });
  /** Only the user's own file can switch one hook or skill off. */
  const files = users.filter(({ path }) => path === userConfig).map(loaded);
  /** The project's own hooks are judged as they will be once it is trusted. */
  const configsFor = ({ scope }: Pick<ItemRef, 'scope'>): LoadedSettings[] =>
    [
      ...policy.overrides,
      ...(trusted || scope === 'project' ? own.filter(({ format }) => format === CONFIG_FORMAT) : []),
      ...files,
      ...policy.defaults,
    ].map(loaded);
  const plugins = installedPlugins(disk, home, configsFor({ scope: 'plugin' }));
  return {
    places: [...own, ...inMain, ...users, ...policy.places, ...plugins.flatMap(({ places }) => places)],
    shell: environment.home === NO_HOME ? undefined : shellOf(environment),
    trusted,
    untilTrusted: "it leaves out this project's hooks and agents",
    awaitsTrust: ({ kind, scope }) => !trusted && scope === 'project' && kind !== 'skill',
    switchesFor(item) {
      if (item.kind !== 'hook') return item.kind === 'skill' ? [skillSwitch(context, files, item)] : [];
      const all = allHooksSwitch(configsFor(item));
      if (item.scope === 'managed') return [all];
      const onlyManaged: OffSwitch = {
        files: policy.requirements.map(loaded),
        path: ['allow_managed_hooks_only'],
        value: true,
        isBroad: true,
      };
      // The key is a position, which passes to another hook once one before it goes.
      const key = keyOf(item);
      const byPosition = key ? [{ files, path: ['hooks', 'state', key, 'enabled'], value: false }] : [];
      return [all, onlyManaged, ...byPosition];
    },
    awaitsApproval(entry) {
      if (!entry.hook || entry.scope === 'managed') return undefined;
      const place = own.find(({ path }) => path === entry.source?.path);
      const replacement = place && standIn(disk, layers, place);
      if (replacement)
        return `In a linked worktree, Codex CLI runs the hooks of ${replacement.path} in place of these. Bring them there.`;
      const approved = stateOf(entry).trusted_hash;
      if (approved === undefined)
        return `Not approved yet: Codex CLI skips this hook until you approve it. ${APPROVE}`;
      const isSame =
        entry.hook.handler.type !== 'command' || approved === hashOf(entry.hook, context.environment);
      return isSame
        ? undefined
        : `This hook has changed or moved since you approved it, so Codex CLI skips it. ${APPROVE}`;
    },
  };
}

function placesIn(disk: Disk, base: string, folder: string, scope: Scope): ConfigSource[] {
  const agents = Object.entries(asFields(readSettings(disk, join(folder, CONFIG), 'toml').agents));
  const declared = agents.flatMap(([name, role]): ConfigSource[] => {
    const [file, description] = [asText(asFields(role).config_file), asText(asFields(role).description)];
    return file
      ? [
          {
            kind: 'agents',
            path: resolve(folder, file),
            scope,
            layout: AGENTS,
            declared: { name, description },
          },
        ]
      : [];
  });
  return [
    { kind: 'settings', path: join(folder, 'hooks.json'), scope, format: HOOKS_FORMAT },
    { kind: 'settings', path: join(folder, CONFIG), scope, format: CONFIG_FORMAT },
    { kind: 'skills', path: join(base, '.agents/skills'), scope, layout: SKILLS },
    { kind: 'skills', path: join(folder, 'skills'), scope, layout: SKILLS },
    { kind: 'agents', path: join(folder, 'agents'), scope, layout: AGENTS },
    ...declared,
  ];
}

/** The main checkout's file whose hooks run instead of a linked worktree's, unless they are the same. */
function standIn(disk: Disk, layers: Layers, place: ConfigSource): ConfigSource | undefined {
  if (!place.format) return undefined;
  const { syntax } = place.format;
  const path = layers.inMainCheckout(place.path);
  const hooksIn = (file: string): unknown => readSettings(disk, file, syntax).hooks;
  const isSame = path === place.path || isDeepStrictEqual(hooksIn(path), hooksIn(place.path));
  return isSame ? undefined : { ...place, path };
}

function allHooksSwitch(configs: readonly LoadedSettings[]): OffSwitch {
  const files = configs.map((place) => {
    const features = asFields(place.values.features);
    return { ...place, values: { features: { hooks: features.hooks ?? features.codex_hooks } } };
  });
  return { files, path: ['features', 'hooks'], value: false, isBroad: true };
}

/** Of the entries about one skill, the last decides. */
function skillSwitch(context: ProjectContext, files: readonly LoadedSettings[], skill: ItemRef): OffSwitch {
  const isAboutSkill = (choice: unknown): boolean => isAbout(context, asFields(choice), skill);
  const last = asList(asFields(files[0]?.values.skills).config).findLast(isAboutSkill);
  return {
    files,
    into: skill.source && files[0],
    path: ['skills', 'config'],
    value: { path: skill.source?.path, enabled: false },
    isItem: (choice) =>
      [choice, last].every((each) => asFields(each).enabled === false) && isAboutSkill(choice),
  };
}

function isAbout({ disk, environment }: ProjectContext, choice: Fields, { name, source }: ItemRef): boolean {
  const path = asText(choice.path)?.replace(/^~(?=[\\/])/, () => environment.home);
  if (!source || !path) return choice.name === name;
  return disk.realPath(resolve(homeFolder(environment), path)) === disk.realPath(source.path);
}
