import { join } from 'node:path';
import { mainCheckoutOf, repositoryAround } from '../../platform/git/folder';
import { ancestors, isInside, keyFor } from '../../platform/paths';
import { asFields } from '../../platform/unknown';
import { NO_HOME, type ItemRef, type ConfigSource, type HostSetup, type ProjectContext } from '../host';
import type { LoadedSettings } from '../switches';
import { definitionFolders } from './config-file';
import { configFolder } from './config-folder';
import { mcpServersIn } from './mcp-servers';
import { installedPlugins, pluginsAmongSkills, type FoundPlugin } from './plugins';
import { managedFolder, settingsFiles, unreadPolicies } from './settings-files';
import { stateOf } from './state';
import { restraintsOn, switchesFor } from './switches';

export function survey(context: ProjectContext): HostSetup {
  const { project, environment, disk } = context;
  const [own, config, managed] = [
    join(project, '.claude'),
    configFolder(environment),
    managedFolder(context),
  ];
  const settings = settingsFiles(context);
  const folders = [
    ...(own === config ? [] : definitionFolders(own, 'project')),
    ...inheritedFolders(context).filter(({ path }) => !isInside(config, path)),
    ...definitionFolders(config, 'user'),
  ];
  const plugins = [
    ...[...new Set([own, config])].flatMap((folder) => pluginsAmongSkills(disk, join(folder, 'skills'))),
    ...installedPlugins(context, config, enabledPlugins(settings)),
  ];
  const pluginOf = ({ source, scope }: ItemRef): FoundPlugin | undefined =>
    source &&
    plugins.find(
      ({ root, isAmongSkills }) => (isAmongSkills || scope === 'plugin') && isInside(root, source.path),
    );
  const trusted = isTrusted(context);
  return {
    places: [
      ...settings,
      ...(managed ? definitionFolders(join(managed, '.claude'), 'managed') : []),
      ...folders,
      // Other programs read this file too.
      ...(disk.isFolder(own) ? [mcpServersIn(project, { scope: 'project' })] : []),
      ...plugins.flatMap(({ places }) => places),
    ],
    trusted,
    untilTrusted: 'hooks wait in interactive sessions',
    awaitsTrust: (item) =>
      !trusted && item.scope === 'plugin' && own !== config && isInside(own, pluginOf(item)?.root ?? config),
    switchesFor: (item) => switchesFor(settings, item, pluginOf(item)),
    restraintsOn: (item) => restraintsOn(settings, item),
    unreadPolicies: () => unreadPolicies(context),
  };
}

/**
 * The host also takes skills, commands and agents from each folder up to the repository's root.
 * Where the root of a worktree lacks such a folder, it takes the main checkout's.
 */
function inheritedFolders({
  project,
  outerProject = project,
  environment,
  disk,
}: ProjectContext): ConfigSource[] {
  const foldersOf = (folder: string): ConfigSource[] => definitionFolders(join(folder, '.claude'), 'project');
  const upward = ancestors(project);
  const top = repositoryAround(project, disk) ?? outerProject;
  const main = environment.home === NO_HOME ? undefined : mainCheckoutOf(top, disk);
  return [
    ...upward.slice(1, upward.indexOf(top) + 1).flatMap(foldersOf),
    ...(main ? foldersOf(main).filter(({ kind }) => !disk.isFolder(join(top, '.claude', kind))) : []),
  ];
}

function enabledPlugins(settings: readonly LoadedSettings[]): string[] {
  const choices = new Map(
    settings.toReversed().flatMap(({ values }) => Object.entries(asFields(values.enabledPlugins))),
  );
  return [...choices].filter(([, enabled]) => enabled).map(([id]) => id);
}

/** Trust passes down to subfolders and on to worktrees, but not into another repository. */
function isTrusted(context: ProjectContext): boolean {
  const { project, environment, disk } = context;
  const trusted = stateOf(context).trustedFolders;
  const upward = ancestors(project);
  const top = repositoryAround(project, disk);
  const folders = top
    ? [...upward.slice(0, upward.indexOf(top) + 1), mainCheckoutOf(top, disk) ?? top]
    : [...upward, ...ancestors(disk.realPath(project))];
  return folders
    .flatMap((folder) => [folder, disk.realPath(folder)])
    .some((folder) => keyFor(trusted, folder, environment) !== undefined);
}
