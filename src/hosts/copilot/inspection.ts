import { join } from 'node:path';
import { asFields, asList, asText } from '../../platform/unknown';
import type { ProjectContext } from '../host';
import { MCP_SERVERS, sourceIn, timeIn, type Inspection, type Install } from '../inspection';
import { readSettings } from '../settings-format';
import { configFolder } from './config-folder';

export const inspection: Inspection = {
  manifests: ['plugin.json', '.plugin/plugin.json', '.github/plugin/plugin.json'],
  pluginFiles: ['hooks.json', 'hooks/hooks.json', '.mcp.json', 'mcp.json', '.github/mcp.json', 'lsp.json'],
  projectFiles: [
    ...['.github', '.copilot'].map((folder) => `${folder}/hooks/*.json`),
    '.github/copilot/settings.json',
    '.github/copilot/settings.local.json',
    '.github/mcp.json',
    '.copilot/settings.json',
    '.copilot/mcp-config.json',
  ],
  powers: [
    MCP_SERVERS,
    { ...MCP_SERVERS, path: ['mcp-servers'] },
    { path: ['lspServers'], kind: 'servers', words: 'language server' },
    { path: ['allowed-tools'], kind: 'rules', words: 'while it is in use', files: /\.md$/ },
  ],
  installOf,
};

function installOf({ disk, environment }: ProjectContext, root: string): Install | undefined {
  const { installedPlugins } = readSettings(disk, join(configFolder(environment), 'config.json'), 'jsonc');
  const record = asList(installedPlugins)
    .map(asFields)
    .find(({ cache_path }) => disk.isSame(asText(cache_path) ?? '', root));
  if (!record) return undefined;
  const [name = '', marketplace = ''] = [asText(record.name), asText(record.marketplace)];
  return {
    id: `${name}@${marketplace}`,
    source: sourceIn(record.source) ?? marketplace,
    copiedMs: timeIn(record.installed_at),
  };
}
