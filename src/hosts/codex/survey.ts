import { basename, dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Disk } from '../../platform/disk';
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
import { hashOf, stateKey } from './approval';
import { CONFIG_FORMAT, HOOKS_FORMAT } from './hook-facts';
import { homeFolder, layersOf, type Layers } from './layers';

const CONFIG = 'config.toml';
const SKILLS = { depth: 6, skips: /^\./ };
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
  const levels = [...layers.folders.map((folder) => disk.realPath(folder)), layers.root].map(
    (folder) => asFields(asFields(user.projects)[folder]).trust_level,
  );
  const trusted = levels.find(Boolean) === 'trusted';
  /** From the strongest to the weakest. The project's own hooks are judged as they will be once it is trusted. */
  const configsFor = ({ scope }: ItemRef): string[] => [
    ...(trusted || scope === 'project' ? layers.folders.map((folder) => join(folder, '.codex', CONFIG)) : []),
    userConfig,
  ];

  const states = asFields(asFields(user.hooks).state);
  const keyOf = ({ source, hook }: ItemRef): string | undefined => {
    if (!source || !hook) return undefined;
    const { path } = source;
    const isOwn = own.some((place) => place.path === path);
    const paths = isOwn
      ? [layers.inMainCheckout(path), path]
      : [path, join(disk.realPath(dirname(path)), basename(path))];
    const keys = paths.map((each) => stateKey(each, hook));
    return keys.find((key) => states[key]) ?? keys[0];
  };
  const stateOf = (entry: ItemRef): Fields => asFields(states[keyOf(entry) ?? '']);
  const users = placesIn(disk, environment.home, home, 'user');
  return {
    places: [...own, ...inMain, ...users],
    trusted,
    untilTrusted: "it leaves out this project's hooks and agents",
    awaitsTrust: ({ kind, scope }) => !trusted && scope === 'project' && kind !== 'skill',
    switchedOffBy(entry) {
      if (entry.kind === 'hook')
        return (
          hooksOffBy(disk, configsFor(entry)) ?? (stateOf(entry).enabled === false ? userConfig : undefined)
        );
      return entry.kind === 'skill' && isSkillOff(context, user, entry) ? userConfig : undefined;
    },
    switchFor(entry) {
      const files = users.filter(({ path }) => path === userConfig);
      const [into, key] = [files[0], keyOf(entry)];
      // The key is a position, which passes to another hook once one before it goes.
      if (key) return { files, path: ['hooks', 'state', key, 'enabled'], value: false };
      if (entry.kind !== 'skill' || !entry.source) return undefined;
      const value = { path: entry.source.path, enabled: false };
      const isItem = (choice: unknown): boolean =>
        isAbout(context, asFields(choice), entry) && asFields(choice).enabled === false;
      return { files, into, path: ['skills', 'config'], value, isItem };
    },
    awaitsApproval(entry) {
      if (!entry.hook) return undefined;
      const place = own.find(({ path }) => path === entry.source?.path);
      const replacement = place && standIn(disk, layers, place);
      if (replacement)
        return `In a linked worktree, Codex CLI runs the hooks of ${replacement.path} in place of these. Bring them there.`;
      const approved = stateOf(entry).trusted_hash;
      if (approved === undefined) return `Codex CLI skips this hook until you approve it. ${APPROVE}`;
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

function hooksOffBy(disk: Disk, configs: readonly string[]): string | undefined {
  const choiceIn = (path: string): unknown => {
    const features = asFields(readSettings(disk, path, 'toml').features);
    return features.hooks ?? features.codex_hooks;
  };
  const deciding = configs.find((path) => choiceIn(path) !== undefined);
  return deciding && choiceIn(deciding) === false ? deciding : undefined;
}

/** Only the user's own file can switch a skill off. */
function isSkillOff(context: ProjectContext, user: Fields, skill: ItemRef): boolean {
  const choices = asList(asFields(user.skills).config).map(asFields);
  return choices.findLast((choice) => isAbout(context, choice, skill))?.enabled === false;
}

function isAbout({ disk, environment }: ProjectContext, choice: Fields, { name, source }: ItemRef): boolean {
  const path = asText(choice.path)?.replace(/^~(?=[\\/])/, () => environment.home);
  if (!source || !path) return choice.name === name;
  return disk.realPath(resolve(homeFolder(environment), path)) === disk.realPath(source.path);
}
