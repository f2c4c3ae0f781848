import { basename, dirname, join } from 'node:path';
import { asText } from '../../platform/unknown';
import type { ProjectContext } from '../host';
import { MCP_SERVERS, type Inspection, type Install } from '../inspection';
import { readSettings } from '../settings-format';
import { homeOf } from './survey';

export const inspection: Inspection = {
  manifests: ['gemini-extension.json'],
  pluginFiles: ['hooks/hooks.json'],
  projectFiles: ['.gemini/settings.json'],
  powers: [
    MCP_SERVERS,
    { ...MCP_SERVERS, path: ['mcp_servers'] },
    {
      path: ['mcpServers', '*', 'trust'],
      kind: 'mode',
      values: [true],
      words: "this server's tools run without asking",
      files: /^settings\.json$/,
    },
    { path: ['tools', 'allowed'], kind: 'rules', words: 'in every session' },
    { path: ['tools', 'discoveryCommand'], kind: 'command', words: 'To find tools' },
    {
      path: ['general', 'defaultApprovalMode'],
      kind: 'mode',
      values: ['auto_edit'],
      words: 'edits are made without asking',
    },
  ],
  installOf,
};

function installOf({ disk, environment }: ProjectContext, root: string): Install | undefined {
  if (!disk.isSame(dirname(root), join(homeOf(environment), '.gemini/extensions'))) return undefined;
  const record = join(root, '.gemini-extension-install.json');
  const source = asText(readSettings(disk, record, 'json').source);
  return source === undefined
    ? undefined
    : { id: basename(root), source, copiedMs: disk.stat(record)?.mtimeMs };
}
