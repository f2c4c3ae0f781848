import { join, relative, sep } from 'node:path';
import { isInside } from '../../platform/paths';
import { asFields, asText } from '../../platform/unknown';
import type { ProjectContext } from '../host';
import { MCP_SERVERS, type Inspection, type Install } from '../inspection';
import { readSettings } from '../settings-format';
import { homeFolder } from './layers';

export const inspection: Inspection = {
  manifests: ['.codex-plugin/plugin.json'],
  pluginFiles: ['hooks/hooks.json', '.mcp.json', 'mcp.json'],
  projectFiles: ['.codex/hooks.json', '.codex/config.toml'],
  powers: [
    MCP_SERVERS,
    { ...MCP_SERVERS, path: ['mcp_servers'] },
    { ...MCP_SERVERS, path: [], files: /mcp[^/]*\.json$/ },
    { path: ['approval_policy'], kind: 'mode', values: ['never'], words: 'commands run without asking' },
    { path: ['sandbox_mode'], kind: 'mode', values: ['danger-full-access'], words: 'it asks for no sandbox' },
  ],
  installOf,
};

/** The host keeps no record but the place itself: `<marketplace>/<plugin>/<version>`. */
function installOf({ disk, environment }: ProjectContext, root: string): Install | undefined {
  const home = homeFolder(environment);
  const [cache, real] = [disk.realPath(join(home, 'plugins/cache')), disk.realPath(root)];
  const [marketplace = '', name, version, deeper] = relative(cache, real).split(sep);
  if (!isInside(cache, real) || !name || !version || deeper) return undefined;
  const { marketplaces } = readSettings(disk, join(home, 'config.toml'), 'toml');
  const source = asText(asFields(asFields(marketplaces)[marketplace]).source) ?? marketplace;
  return { id: `${name}@${marketplace}`, source, copiedMs: disk.stat(root)?.birthtimeMs || undefined };
}
