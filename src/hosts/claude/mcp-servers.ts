// What the host asks of a .mcp.json.
import { dirname, join } from 'node:path';
import type { TreePath } from '../../formats/tree';
import { asFields, asList, asText, isFields, type Fields } from '../../platform/unknown';
import type { Shape } from '../hook-facts';
import { NO_HOME, type ConfigSource } from '../host';
import type { CheckContext, SettingsFormat, ValueFault } from '../settings-format';
import {
  accepts,
  filledText,
  flag,
  object,
  oneOf,
  table,
  text,
  textLike,
  texts,
  wholeNumber,
} from '../shapes';
import { MANIFEST, readFields } from './config-file';

const COMMON = { timeout: wholeNumber(1), alwaysLoad: flag() };
const OAUTH = object({
  clientId: text(),
  callbackPort: wholeNumber(1),
  authServerMetadataUrl: textLike('a URL that starts with https://', /^https:\/\//),
});
const REMOTE = object(
  { ...COMMON, url: text(), headers: table(text()), headersHelper: text(), oauth: OAUTH },
  ['url'],
);
const SERVERS = new Map([
  ['stdio', object({ ...COMMON, command: filledText(), args: texts(), env: table(text()) }, ['command'])],
  ...['http', 'streamable-http', 'sse', 'ws'].map((type) => [type, REMOTE] as const),
]);
const ANY_SERVER = object({ type: oneOf([...SERVERS.keys()]) });
const OWN_NAMES = ['workspace', 'computer-use', 'claude-in-chrome'];
const PLUGIN_VARIABLES = ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA', 'CLAUDE_PROJECT_DIR'];
/** They come with a server that was copied from the editor's own mcp.json. */
const EDITOR_VARIABLES = /^(workspaceFolder|workspaceRoot|userHome)/;

const FORMAT: SettingsFormat = {
  syntax: 'json',
  encoding: 'marked',
  holds: 'MCP servers',
  checks: { 'mcp-server': serverFaults },
};

export function mcpServersIn(folder: string, owner: Pick<ConfigSource, 'scope' | 'plugin'>): ConfigSource {
  return { ...owner, kind: 'hooks', path: join(folder, '.mcp.json'), format: FORMAT };
}

export function shapeOfServer({ type = 'stdio' }: Fields): Shape {
  return SERVERS.get(asText(type) ?? '') ?? ANY_SERVER;
}

function* serverFaults(values: Fields, context: CheckContext): Iterable<ValueFault> {
  const { place } = context;
  // A plugin's file may be the table itself.
  const isBare = place.plugin !== undefined && !('mcpServers' in values);
  if (!isBare)
    yield {
      path: [],
      severity: 'error',
      message: 'Claude Code takes no server from this file',
      shape: object({ mcpServers: table() }, ['mcpServers']),
    };
  for (const [name, written] of Object.entries(isBare ? values : asFields(values.mcpServers))) {
    if (isBare && !isFields(written)) continue;
    const fault = { path: isBare ? [name] : ['mcpServers', name], severity: 'error' } as const;
    const skips = `Claude Code skips the server ${name}`;
    const server = asFields(written);
    if (OWN_NAMES.includes(name) && !place.plugin)
      yield { ...fault, message: `${skips}: it keeps that name for itself. Rename it.` };
    else if (server.type === undefined && server.url !== undefined && server.command === undefined)
      yield { ...fault, message: `${skips}: with a "url" it needs a "type", such as "http".` };
    else if (!accepts(shapeOfServer(server), written))
      yield { ...fault, message: skips, shape: shapeOfServer(server) };
    else
      for (const [path, value] of textsOf(server))
        for (const inner of textFaults(path, value, context))
          yield { ...inner, path: [...fault.path, ...path] };
  }
}

/** The strings in which the host fills in variables. */
function textsOf(server: Fields): [TreePath, string][] {
  const keys = shapeOfServer(server) === REMOTE ? ['url', 'headers'] : ['command', 'args', 'env'];
  return keys.flatMap((key): [TreePath, string][] => {
    const value = server[key];
    if (typeof value === 'string') return [[[key], value]];
    const members = isFields(value) ? Object.entries(value) : [...asList(value).entries()];
    return members.map(([name, member]) => [[key, name], String(member)]);
  });
}

function* textFaults(
  path: TreePath,
  value: string,
  context: CheckContext,
): Iterable<Omit<ValueFault, 'path'>> {
  const name = String(path.at(-1));
  const asWritten = 'Claude Code uses it just as written';
  if (name !== name.trim())
    yield {
      severity: 'warning',
      message: `The name "${name}" starts or ends with white space, and ${asWritten}.`,
    };
  if (value !== value.trim())
    yield {
      severity: 'warning',
      message: `This starts or ends with white space, and ${asWritten}. Remove it.`,
      meant: value.trim(),
    };
  if (path[0] === 'url' && value !== '' && !value.includes('${') && !URL.canParse(value))
    yield { severity: 'error', message: 'Claude Code never connects to this server: write a whole URL.' };
  for (const variable of new Set(value.match(/(?<=\$\{)[a-z_]\w*(?=\})/gi)))
    if (isUnset(variable, context))
      yield {
        severity: 'warning',
        message: `${variable} is not set, so Claude Code cannot fill it in. Set it, or give a default, as in \${${variable}:-value}.`,
      };
  for (const option of new Set(context.place.plugin && value.match(/(?<=\$\{user_config\.)\w+(?=\})/g)))
    if (!isOption(option, context))
      yield {
        severity: 'warning',
        message: `Claude Code cannot fill in the option ${option}. Declare it under "userConfig" in plugin.json.`,
      };
}

function isUnset(name: string, { disk, environment, place, places }: CheckContext): boolean {
  // The file at the root of a plugin's own repository is the project's too.
  const isOfPlugin = place.plugin !== undefined || disk.isFile(join(dirname(place.path), MANIFEST));
  if (isOfPlugin && PLUGIN_VARIABLES.includes(name)) return false;
  // What someone else has set is not known.
  const isKnown =
    environment.home !== NO_HOME || EDITOR_VARIABLES.test(name) || PLUGIN_VARIABLES.includes(name);
  const settings = places.filter(({ kind }) => kind === 'settings').map(({ path }) => readFields(disk, path));
  return (
    isKnown && environment.variables[name] === undefined && !settings.some(({ env }) => name in asFields(env))
  );
}

/** Without a manifest, the options are in the plugin's marketplace entry. */
function isOption(name: string, { disk, place }: CheckContext): boolean {
  const path = join(dirname(place.path), MANIFEST);
  const manifest = readFields(disk, path);
  const owners = [manifest, ...asList(manifest.channels).map(asFields)];
  return !disk.isFile(path) || owners.some(({ userConfig }) => name in asFields(userConfig));
}
