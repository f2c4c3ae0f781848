// A mod is a plugin's module of functions, which the host calls in its own process.
import type { Node } from '@vscode/tree-sitter-wasm';
import { dirname, resolve } from 'node:path';
import { withTree } from '../../formats/code/parser';
import type { Shell } from '../../formats/shell/model';
import { itemsOf, memberOf, stringAt, type Tree } from '../../formats/tree';
import type { ModFacts } from '../../hosts/settings-format';
import { perContent, type Disk } from '../../platform/disk';
import type { Hook } from './model';

interface Registration {
  readonly event: string;
  /** The tools that it names, as a matcher. */
  readonly tools?: string;
}

export const grammarOfMod = (path: string): string => (/\.[cm]?ts$/.test(path) ? 'typescript' : 'tsx');

/** What a module passes to `on`, and whether it may export `register`. Nothing of it is run. */
export const readMod = perContent(({ path, text }) =>
  withTree({ grammar: grammarOfMod(path) }, text, (root) => ({
    registrations: root.descendantsOfType('call_expression').flatMap((call) => registrationIn(call)),
    registers:
      root.hasError ||
      root.namedChildren.some(
        (node) => node?.type === 'export_statement' && /\bregister\b|^export \*/.test(node.text),
      ),
  })),
);

/** One hook for each event that the module listens to. One whose events are not known may see every tool call. */
export function modsIn(
  disk: Disk,
  path: string,
  root: Tree | undefined,
  facts: ModFacts,
  shell: Shell,
): Hook[] {
  const member = memberOf(root, facts.key);
  if (!member) return [];
  return itemsOf(member.value).flatMap((handler, index) => {
    const script = resolve(dirname(path), stringAt(handler) ?? '');
    const source = disk.readText(script);
    const found = (source && readMod(source)?.registrations) ?? [];
    const distinct = new Map(found.map((each) => [JSON.stringify(each), each]));
    const registrations: Registration[] =
      found.length > 0 ? [...distinct.values()] : [{ event: facts.toolEvent }];
    return registrations.map(({ event, tools }, nth): Hook => ({
      event: { ...member, key: facts.hookEvent(event) },
      handler,
      nodes: tools
        ? { matcher: { type: 'scalar', start: handler.start, end: handler.end, value: tools } }
        : {},
      position: [index, nth],
      script,
      shell,
      launches: [],
      variables: [],
      syntax: {},
    }));
  });
}

function registrationIn(call: Node | null): Registration[] {
  if (call?.childForFieldName('function')?.text !== 'on') return [];
  const [name, filter] = call.childForFieldName('arguments')?.namedChildren ?? [];
  const pairs = filter?.type === 'object' ? filter.namedChildren : [];
  const tool = pairs.find((pair) => pair?.childForFieldName('key')?.text === 'tool');
  const tools = literalsIn(tool?.childForFieldName('value')).join('|') || undefined;
  return literalsIn(name).map((event) => ({ event, tools }));
}

/** Of a string, or of a list of nothing else. */
function literalsIn(node: Node | null | undefined): string[] {
  const items = node?.type === 'array' ? node.namedChildren : [node];
  const literals = items.flatMap((item) => (item?.type === 'string' ? item.text.slice(1, -1) : []));
  return literals.length === items.length ? literals : [];
}
