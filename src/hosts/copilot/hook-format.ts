// A handler stands right under its event, with its matcher in it. Claude Code's `{ matcher, hooks }` groups load too.
import { itemsOf, memberOf, plainValue, stringAt, treeAt, type Tree } from '../../formats/tree';
import { asFields } from '../../platform/unknown';
import type { ObjectShape, Shape } from '../hook-facts';
import type { Demand, HookFormat, WrittenHook } from '../hook-format';
import { handlersIn, removalPath } from '../nested-hooks';
import { object, oneOf } from '../shapes';
import { events, isClaudeSpelling, ownSpelling } from './events';
import { DIRECT, handlers, IN_SHELL, MATCHER, SHELL_KEYS } from './handlers';

const firstAt = (handler: Tree, ...keys: string[]): Tree | undefined =>
  keys.map((key) => treeAt(handler, key)).find(Boolean);

export const hookFormat: HookFormat = {
  keysToHandler: [],
  timeoutKey: 'timeoutSec',
  read: (root) =>
    handlersIn(root).map((found) => {
      const { event, handler, position, hiddenIn } = found;
      const isFlat = !found.entry && event.value.type === 'array';
      const isDirect = memberOf(handler, 'exec') !== undefined;
      return {
        ...found,
        entry: isFlat ? handler : found.entry,
        path: hiddenIn ? undefined : isFlat ? ['hooks', event.key, position[0]] : found.path,
        nodes: {
          matcher: treeAt(handler, 'matcher') ?? treeAt(found.entry, 'matcher'),
          command: firstAt(handler, 'exec', 'linux', 'bash', 'command', 'osx'),
          windowsCommand: firstAt(handler, 'windows', 'powershell'),
          args: isDirect ? treeAt(handler, 'args') : undefined,
          folder: treeAt(handler, 'cwd'),
          timeout: firstAt(handler, 'timeoutSec', 'timeout'),
        },
      };
    }),
  shapeOf,
  demandsOn,
  commandHandler: (line, { platform }) => ({
    type: 'command',
    [platform === 'win32' ? 'command' : 'bash']: line,
  }),
  build: (fields) => ({ entry: fields, handler: fields }),
  entryOf: ({ entry, handler }) =>
    entry && entry !== handler
      ? { ...asFields(plainValue(entry)), hooks: [plainValue(handler)] }
      : asFields(plainValue(handler)),
  listPath: (event) => ['hooks', event],
  removalPath: (root, path) => (path.at(-2) === 'hooks' ? removalPath(root, path) : path),
};

function shapeOf(handler: Tree): ObjectShape | undefined {
  const type = stringAt(handler, 'type') ?? 'command';
  if (type !== 'command') return handlers.get(type);
  if (memberOf(handler, 'exec')) return DIRECT;
  const hasCommand = Object.keys(SHELL_KEYS).some((key) => memberOf(handler, key));
  return hasCommand ? IN_SHELL : { ...IN_SHELL, required: ['bash'] };
}

function demandsOn({ event, entry, handler, nodes }: WrittenHook): Demand[] {
  const list: Shape = { types: ['array'] };
  if (event.value.type !== 'array')
    return [
      {
        name: `"${event.key}"`,
        tree: event.value,
        shape: list,
        costs: isClaudeSpelling(event.key) ? 'hook' : 'file',
      },
    ];
  const group = entry === handler ? undefined : treeAt(entry, 'hooks');
  if (group && itemsOf(group).length === 0) return [{ name: '"hooks"', tree: group, shape: list }];
  const isHeeded = nodes.matcher && events.get(event.key)?.matcher;
  return [
    { name: 'the handler', tree: handler, shape: demandedOf(handler, event.key) },
    ...(nodes.matcher && isHeeded ? [{ name: '"matcher"', tree: nodes.matcher, shape: MATCHER }] : []),
  ];
}

function demandedOf(handler: Tree, event: string): Shape {
  const types = [...handlers.keys()].filter(
    (type) => type !== 'prompt' || ownSpelling(event) === 'sessionStart',
  );
  const isKnown = types.includes(stringAt(handler, 'type') ?? 'command');
  return (isKnown && shapeOf(handler)) || object({ type: oneOf(types) });
}
