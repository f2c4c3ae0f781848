import { basename, join, sep } from 'node:path';
import type { Disk } from '../../platform/disk';
import type { Variables } from '../../platform/environment';
import { asFields, asList, asText, type Fields } from '../../platform/unknown';
import type { ConfigSource, Layout, Packaging, Plugin, ProjectContext } from '../host';
import { isPlainUtf8, readSettings, type SettingsFormat, type ValueFault } from '../settings-format';

export const SKILLS: Layout = { depth: 1, includesRoot: true, skips: /^\./ };
export const AGENTS = { depth: 0, skips: /^_/, skipsLinks: true } as const;

const MANIFEST = 'gemini-extension.json';
const HOOKS_FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'utf-8',
  rejectsBom: true,
  rejectsEmpty: true,
};
const MANIFEST_FORMAT: SettingsFormat = {
  ...HOOKS_FORMAT,
  isManifest: true,
  holds: 'parts',
  checks: { 'plugin-manifest': manifestFaults },
};

export const packaging: Packaging = { mark: MANIFEST, declaredPlugin: placesOfExtension };

/** What the extensions bring that are installed or linked, and not switched off for this project. */
export function installedExtensions({ project, disk }: ProjectContext, home: string): ConfigSource[] {
  const store = join(home, '.gemini/extensions');
  const choices = readSettings(disk, join(store, 'extension-enablement.json'), 'json');
  return disk.list(store).flatMap((name) => {
    const install = readSettings(disk, join(store, name, '.gemini-extension-install.json'), 'json');
    const root = (install.type === 'link' && asText(install.source)) || join(store, name);
    const places = placesOfExtension(disk, root);
    const rules = asList(asFields(choices[places[0]?.plugin?.name ?? name]).overrides).map(String);
    return rules.findLast((rule) => covers(rule, disk.realPath(project)))?.startsWith('!') ? [] : places;
  });
}

/** The host pastes these into an extension's hooks, and sets no variable. */
export function extensionVariables(project: string, plugin: Plugin | undefined): Variables {
  return plugin ? { extensionPath: plugin.root, workspacePath: project, pathSeparator: sep, '/': sep } : {};
}

/** A rule is a folder with a slash on each side, after a `!` if it is off there, and before a `*` for all below it. */
function covers(rule: string, project: string): boolean {
  const folder = `/${project.replaceAll('\\', '/')}/`.replace(/^\/+/, '/');
  const written = rule.replace(/^!/, '');
  return written.endsWith('*') ? folder.startsWith(written.slice(0, -1)) : folder === written;
}

function placesOfExtension(disk: Disk, root: string): ConfigSource[] {
  const path = join(root, MANIFEST);
  if (!disk.isFile(path)) return [];
  const manifest = readSettings(disk, path, 'json');
  const plugin = { name: asText(manifest.name) || basename(root), root, version: asText(manifest.version) };
  const source = { scope: 'plugin', plugin } as const;
  const isDoubtful = !isPlainUtf8(disk, path) || manifestFaults(manifest).length > 0;
  return [
    ...(isDoubtful ? [{ ...source, kind: 'hooks', path, format: MANIFEST_FORMAT } as const] : []),
    { ...source, kind: 'hooks', path: join(root, 'hooks/hooks.json'), format: HOOKS_FORMAT },
    { ...source, kind: 'skills', path: join(root, 'skills'), layout: SKILLS },
    { ...source, kind: 'agents', path: join(root, 'agents'), layout: AGENTS },
  ];
}

function manifestFaults(manifest: Fields): ValueFault[] {
  const dropped = (path: string[], cause: string): ValueFault => ({
    path,
    severity: 'error',
    stops: true,
    message: `${cause}, so Gemini CLI drops this whole extension.`,
  });
  const lacking = ['name', 'version'].find((key) => !manifest[key]);
  if (lacking) return [dropped([], `"${lacking}" is missing`)];
  return /^[a-z\d-]+$/i.test(String(manifest.name))
    ? []
    : [dropped(['name'], 'The name may hold only letters, digits and dashes')];
}
