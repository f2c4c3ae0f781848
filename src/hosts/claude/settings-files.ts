// The settings files that count in a project.
import { join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { mainCheckoutOf, repositoryAround } from '../../platform/git/folder';
import { isFields } from '../../platform/unknown';
import { NO_HOME, type ProjectContext, type Scope } from '../host';
import type { SettingsFormat } from '../settings-format';
import { object } from '../shapes';
import type { LoadedSettings } from '../switches';
import { systemFolder } from '../system';
import { readFields } from './config-file';
import { configFolder } from './config-folder';
import { effectiveSettings, hasSoundGuards } from './hook-facts/effective-settings';
import { ignoredValues } from './hook-facts/settings';
import { permissionFaults } from './permission-syntax';

const LOCAL = '.claude/settings.local.json';

const FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'marked',
  checks: { 'permission-rule': permissionFaults, 'settings-ignored': ignoredValues },
};
/** In a policy, a wrong value costs only itself. */
const MANAGED_FORMAT: SettingsFormat = { ...FORMAT, shape: object({}) };

export function managedFolder({ environment }: ProjectContext): string | undefined {
  return systemFolder(environment, {
    linux: '/etc/claude-code',
    darwin: '/Library/Application Support/ClaudeCode',
    win32: 'C:\\Program Files\\ClaudeCode',
  });
}

/** From the strongest to the weakest. */
export function settingsFiles(context: ProjectContext): LoadedSettings[] {
  const { project, environment, disk } = context;
  const [own, config] = [join(project, '.claude'), configFolder(environment)];
  const top = environment.home === NO_HOME ? undefined : repositoryAround(project, disk);
  const root = top && (mainCheckoutOf(top, disk) ?? top);
  const at = (path: string, scope: Scope): LoadedSettings => ({
    kind: 'settings',
    path,
    scope,
    format: FORMAT,
    values: effectiveSettings(readFields(disk, path)),
  });
  return [
    ...policyFiles(context),
    // A subfolder and a worktree also have the local settings of the main checkout's root.
    ...(root && root !== project ? [at(join(root, LOCAL), 'local')] : []),
    at(join(project, LOCAL), 'local'),
    ...(own === config ? [] : [at(join(own, 'settings.json'), 'project')]),
    at(join(config, 'settings.json'), 'user'),
  ];
}

function policyFiles(context: ProjectContext): LoadedSettings[] {
  const folder = managedFolder(context);
  if (!folder) return [];
  const parts = join(folder, 'managed-settings.d');
  const names = context.disk.list(parts).filter((name) => /^[^.].*\.json$/.test(name));
  const paths = [
    ...names.toReversed().map((name) => join(parts, name)),
    join(folder, 'managed-settings.json'),
  ];
  const files = paths.map((path) => {
    const values = readFields(context.disk, path);
    const rest = Object.entries(values).filter(([key]) => key !== 'hooks');
    return { path, values: hasSoundGuards(values) ? values : Object.fromEntries(rest) };
  });
  const hasPolicy = files.some(({ values }) => Object.keys(values).length > 0);
  return files.map((file) => {
    // The host does not start with a policy that does not parse, nor with one of which it can load no part.
    const isVital = !hasPolicy || !isFields(jsonValue(context.disk.readText(file.path)?.text ?? '{}'));
    return {
      ...file,
      kind: 'settings',
      scope: 'managed',
      format: isVital ? { ...MANAGED_FORMAT, isVital } : MANAGED_FORMAT,
    };
  });
}

/** The policies that the host may have, and that lie in no file that Tackle reads. */
export function unreadPolicies({ environment, disk }: ProjectContext): string[] {
  const profile = join(
    environment.systemRoot ?? '',
    '/Library/Managed Preferences/com.anthropic.claudecode.plist',
  );
  const fetched = join(configFolder(environment), 'remote-settings.json');
  return [
    ...(environment.platform === 'win32' ? ['the registry key SOFTWARE\\Policies\\ClaudeCode'] : []),
    ...(environment.platform === 'darwin' && disk.isFile(profile) ? [profile] : []),
    ...(Object.keys(readFields(disk, fetched)).length > 0
      ? ["your organization's server-managed settings"]
      : []),
  ];
}
