// What there is to read in a folder. Unlike the inventory, it takes in all that some host might load, wherever it lies.
import { basename, dirname, join, resolve, sep } from 'node:path';
import { frontmatterOf } from '../../formats/frontmatter';
import { HOSTS, hostsWith, type HostWith } from '../../hosts';
import type { ProjectContext } from '../../hosts/host';
import { foldersOf } from '../../hosts/profile';
import { readSettings } from '../../hosts/settings-format';
import { ancestors, isInside } from '../../platform/paths';
import { asFields, asList, asText } from '../../platform/unknown';
import { SKILL_FILE } from '../inventory/candidates';

type Host = HostWith<'inspection'>;

/** A file that has a say in what runs, or that the model reads. */
export interface Part {
  /** A `text` is read by the model, and a `script` may be run by it. */
  readonly kind: 'settings' | 'definition' | 'text' | 'script';
  readonly path: string;
  /** Those that may read it. */
  readonly hosts: readonly Host[];
  /** The folder of its plugin, or else of its skill. */
  readonly root?: string;
  readonly isInPlugin?: boolean;
  /** Set where it belongs to one project. */
  readonly project?: string;
}

const ALL = hostsWith('inspection');
/** The keys of a manifest that may name files. */
const SETTINGS_KEYS = ['hooks', 'mcpServers', 'lspServers', 'monitors'];
const TEXT = /\.(mdx?|mdc|txt|toml|ya?ml)$/i;
const INSTRUCTIONS = new RegExp(`^(agents|${Object.keys(HOSTS).join('|')})(-instructions)?\\.md$`, 'i');

export class PartFinder {
  private readonly plugins = new Map<string, readonly Host[]>();

  constructor(
    private readonly context: ProjectContext,
    target: string,
  ) {
    // An installed plugin may have no manifest.
    for (const folder of ancestors(target)) {
      const hosts = ALL.filter(({ inspection }) => inspection.installOf(context, folder));
      if (hosts.length > 0) this.plugins.set(folder, [...new Set([...hosts, ...this.hostsOfPlugin(folder)])]);
    }
  }

  /** The hosts that would take this folder for a plugin. */
  private hostsOfPlugin(folder: string): readonly Host[] {
    const { disk } = this.context;
    const isManifest = (name: string): boolean =>
      disk.list(folder).includes(name.replace(/\/.*/, '')) &&
      disk.isFile(join(folder, name)) &&
      // A bare manifest in a hidden folder is that of the plugin around it.
      (name.includes('/') || !/(^|[\\/])\.([\w-]*plugin|github[\\/]plugin)$/.test(folder));
    const hosts =
      this.plugins.get(folder) ?? ALL.filter(({ inspection }) => inspection.manifests.some(isManifest));
    this.plugins.set(folder, hosts);
    return hosts;
  }

  partAt(path: string): Part | undefined {
    const { disk } = this.context;
    const above = ancestors(dirname(path));
    const plugin = above.find((folder) => this.hostsOfPlugin(folder).length > 0);
    const skill = above.find((folder) => disk.list(folder).some(isSkillFile));
    const project = this.projectOf(above);
    const owner = { path, hosts: ALL, root: (project ? undefined : plugin) ?? skill, project };
    const part = { ...owner, isInPlugin: plugin !== undefined && !project };
    const name = basename(path);
    const settings = /\.(json|toml)$/.test(name) ? this.settingsAt(path, above) : undefined;
    if (settings) return settings;
    if (isSkillFile(name) || this.isDefinition(path, plugin)) return { ...part, kind: 'definition' };
    // A skill at the root of a repository does not make all of it a skill.
    const isOfSkill =
      skill !== undefined && !/(^|\/)(\.|(tests?|__tests__)\/)|\.test\.\w+$/.test(below(skill, path));
    if (TEXT.test(name)) return isOfSkill || INSTRUCTIONS.test(name) ? { ...part, kind: 'text' } : undefined;
    const isOfPlugin = plugin !== undefined && /^(bin|hooks)\/(?!tests?\/)/.test(below(plugin, path));
    return isOfSkill || isOfPlugin || disk.list(dirname(path)).includes('hooks.json')
      ? { ...part, kind: 'script' }
      : undefined;
  }

  /** The folder that holds a host's own, such as `.agents`. The home folder is no project. */
  private projectOf(above: readonly string[]): string | undefined {
    const own = above.find((folder) => isHostFolder(folder) || this.hostsOfPlugin(folder).length > 0);
    const { disk, environment } = this.context;
    return own && isHostFolder(own) && !disk.isSame(dirname(own), environment.home)
      ? dirname(own)
      : undefined;
  }

  private settingsAt(path: string, above: readonly string[]): Part | undefined {
    const part = { kind: 'settings', path } as const;
    for (const root of above) {
      const hosts = this.hostsOfPlugin(root).filter((host) => this.pluginFiles(host, root).includes(path));
      if (hosts.length > 0) return { ...part, hosts, root, isInPlugin: true };
    }
    for (const folder of above.slice(0, 3)) {
      const name = below(folder, path);
      const names = [name, name.replace(/[^/]*(?=\.json$)/, '*')];
      const hosts = ALL.filter(({ inspection }) =>
        inspection.projectFiles.some((each) => names.includes(each)),
      );
      const isHome = this.context.disk.isSame(folder, this.context.environment.home);
      if (hosts.length > 0 && !isHostFolder(folder))
        return { ...part, hosts, root: folder, project: isHome ? undefined : folder };
    }
    // A plugin needs no manifest, and hooks are also shared by themselves. Those in other programs' folders are not.
    const [folder = '', parent = ''] = above;
    if (basename(path) !== 'hooks.json' || [folder, parent].some((each) => basename(each).startsWith('.')))
      return undefined;
    return { ...part, hosts: ALL, root: basename(folder) === 'hooks' ? parent : folder, isInPlugin: true };
  }

  private pluginFiles(host: Host, root: string): string[] {
    const { manifests, pluginFiles } = host.inspection;
    return [
      ...[...manifests, ...pluginFiles].map((name) => join(root, name)),
      ...this.declared(host, root, SETTINGS_KEYS),
    ];
  }

  /** The paths that a plugin's manifest names under these keys, or its entries in a marketplace. */
  private declared({ inspection }: Host, root: string, keys: readonly string[]): string[] {
    return inspection.manifests
      .map((name) => readSettings(this.context.disk, join(root, name), 'jsonc'))
      .flatMap((manifest) => [manifest, ...asList(manifest.plugins).map(asFields)])
      .flatMap((entry) => {
        const paths = keys.flatMap((key) => [entry[key]].flat()).flatMap((path) => asText(path) ?? []);
        return paths.map((path) => resolve(root, asText(entry.source) ?? '', path));
      });
  }

  private isDefinition(path: string, plugin: string | undefined): boolean {
    if (!/\.(md|toml)$/.test(path)) return false;
    const declared =
      plugin &&
      this.hostsOfPlugin(plugin).flatMap((host) => this.declared(host, plugin, ['agents', 'commands']));
    if (declared && declared.some((place) => isInside(place, path))) return true;
    const folder = ancestors(dirname(path)).find((each) => /^(agents|commands)$/.test(basename(each)));
    if (!folder) return false;
    const file = this.context.disk.readText(path);
    // Elsewhere, a folder of this name may hold anything.
    return (
      dirname(folder) === plugin ||
      isHostFolder(dirname(folder)) ||
      Boolean(file && frontmatterOf(file).block)
    );
  }
}

export const isSkillFile = (name: string): boolean => name.toLowerCase() === SKILL_FILE.toLowerCase();

const below = (folder: string, path: string): string =>
  path.slice(folder.length).replaceAll(sep, '/').replace(/^\//, '');

const HOST_FOLDERS = new Set(ALL.flatMap(foldersOf).map((path) => path.replace(/\/.*/, '')));
const isHostFolder = (folder: string): boolean => HOST_FOLDERS.has(basename(folder));
