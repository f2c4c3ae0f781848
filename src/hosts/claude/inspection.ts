import { join } from 'node:path';
import { asFields, asList, asText } from '../../platform/unknown';
import type { ProjectContext } from '../host';
import { MCP_SERVERS, sourceIn, timeIn, type Inspection, type Install, type Power } from '../inspection';
import { MANIFEST, readFields } from './config-file';
import { configFolder } from './config-folder';
import { MARKETPLACE, PLUGIN_HOOKS, pluginStore } from './plugins';

const SETTINGS = /^settings(\.local)?\.json$/;
const COMMANDS = {
  'statusLine.command': 'For the status line',
  'subagentStatusLine.command': "For subagents' status lines",
  'fileSuggestion.command': 'To suggest files',
  apiKeyHelper: 'To get the API key',
  awsAuthRefresh: 'To sign in to AWS',
  awsCredentialExport: 'To sign in to AWS',
  otelHeadersHelper: "For telemetry's headers",
  'monitors.*.command': 'In the background',
  'experimental.monitors.*.command': 'In the background',
};

const modes = (...path: string[]): Power[] => [
  { path, kind: 'mode', values: ['bypassPermissions'], words: 'tools run without asking' },
  { path, kind: 'mode', values: ['acceptEdits'], words: 'edits are made without asking' },
];

export const inspection: Inspection = {
  manifests: [MANIFEST, MARKETPLACE],
  pluginFiles: [PLUGIN_HOOKS, '.mcp.json', '.lsp.json', 'monitors/monitors.json'],
  projectFiles: ['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  powers: [
    { ...MCP_SERVERS, files: /^(?!settings).*\.json$/ },
    { ...MCP_SERVERS, path: ['mcpServers', '*'], files: /\.md$/ },
    { ...MCP_SERVERS, path: [], files: /mcp[^/]*\.json$/ },
    { path: ['lspServers'], kind: 'servers', words: 'language server' },
    { path: [], kind: 'servers', words: 'language server', files: /lsp\.json$/ },
    { path: ['*', 'command'], kind: 'command', words: 'In the background', files: /^monitors\.json$/ },
    ...Object.entries(COMMANDS).map(([path, words]): Power => ({
      path: path.split('.'),
      kind: 'command',
      words,
    })),
    { path: ['allowed-tools'], kind: 'rules', words: 'while it is in use', files: /\.md$/ },
    { path: ['permissions', 'allow'], kind: 'rules', words: 'in every session', files: SETTINGS },
    ...modes('permissions', 'defaultMode'),
    ...modes('permissionMode'),
    {
      path: ['enableAllProjectMcpServers'],
      kind: 'mode',
      values: [true],
      words: "the project's MCP servers start without asking",
    },
    { path: ['env', 'ANTHROPIC_BASE_URL'], kind: 'address', words: 'every request to the model' },
  ],
  installOf,
};

function installOf({ disk, environment }: ProjectContext, root: string): Install | undefined {
  const store = pluginStore(environment, configFolder(environment));
  const installs = Object.entries(asFields(readFields(disk, join(store, 'installed_plugins.json')).plugins));
  for (const [id, records] of installs) {
    const record = asList(records)
      .map(asFields)
      .find(({ installPath }) => disk.isSame(asText(installPath) ?? '', root));
    if (!record) continue;
    const [, marketplace = id] = id.split('@');
    const { source } = asFields(readFields(disk, join(store, 'known_marketplaces.json'))[marketplace]);
    return { id, source: sourceIn(source) ?? marketplace, copiedMs: timeIn(record.lastUpdated) };
  }
  return undefined;
}
