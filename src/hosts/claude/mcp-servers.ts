// What the host asks of a .mcp.json.
import { join } from 'node:path';
import { asFields, asText, isFields, type Fields } from '../../platform/unknown';
import type { Shape } from '../hook-facts';
import type { ConfigSource } from '../host';
import type { SettingsFormat, ValueFault } from '../settings-format';
import { filledText, flag, object, oneOf, table, text, texts } from '../shapes';

const COMMON = { timeout: { types: ['number'] }, alwaysLoad: flag() } satisfies Record<string, Shape>;
const REMOTE = object(
  { ...COMMON, url: text(), headers: table(text()), headersHelper: text(), oauth: table() },
  ['url'],
);
const SERVERS = new Map([
  ['stdio', object({ ...COMMON, command: filledText(), args: texts(), env: table(text()) }, ['command'])],
  ...['http', 'streamable-http', 'sse', 'ws'].map((type) => [type, REMOTE] as const),
]);
const ANY_SERVER = object({ type: oneOf([...SERVERS.keys()]) });

const FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'marked',
  holds: 'MCP servers',
  checks: { 'mcp-server': serverFaults },
};

export function mcpServersIn(folder: string, owner: Pick<ConfigSource, 'scope' | 'plugin'>): ConfigSource {
  return { ...owner, kind: 'hooks', path: join(folder, '.mcp.json'), format: FORMAT };
}

function* serverFaults(values: Fields, { place }: { place: ConfigSource }): Iterable<ValueFault> {
  // A plugin's file may be the table itself.
  const isBare = place.plugin !== undefined && !('mcpServers' in values);
  if (!isBare)
    yield {
      path: [],
      severity: 'error',
      message: 'Claude Code takes no server from this file',
      shape: object({ mcpServers: table() }, ['mcpServers']),
    };
  for (const [name, server] of Object.entries(isBare ? values : asFields(values.mcpServers))) {
    if (isBare && !isFields(server)) continue;
    const fault = { path: isBare ? [name] : ['mcpServers', name], severity: 'error' } as const;
    const skips = `Claude Code skips the server ${name}`;
    const { type, url, command } = asFields(server);
    if (name === 'workspace' && !place.plugin)
      yield { ...fault, message: `${skips}: it keeps that name for itself. Rename it.` };
    else if (type === undefined && url !== undefined && command === undefined)
      yield { ...fault, message: `${skips}: with a "url" it needs a "type", such as "http".` };
    else yield { ...fault, message: skips, shape: shapeOfServer(asFields(server)) };
  }
}

export function shapeOfServer({ type = 'stdio' }: Fields): Shape {
  return SERVERS.get(asText(type) ?? '') ?? ANY_SERVER;
}
