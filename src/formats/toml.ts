import { parseTOML, ParseError, type AST } from 'toml-eslint-parser';
import { MAX_NESTING, type Member, type Parsed, type ScalarTree, type Tree } from './tree';

/** A string of TOML is spelt differently from one of JSON or YAML. */
export interface TomlScalar extends ScalarTree {
  readonly isToml: true;
}

/** A table or list that later lines may add to. It reaches from its first header to its last value. */
type Open = { start: number; end: number } & (
  { type: 'object'; members: Member[] } | { type: 'array'; items: Tree[] }
);

class TooDeep extends Error {}

/** Parses TOML 1.1. Unlike with JSON, nothing is left of a file that has a fault. */
export function parseToml(text: string): Parsed {
  try {
    return { root: new Builder().document(parseTOML(text, { tomlVersion: '1.1' }).body[0], text.length) };
  } catch (error) {
    if (error instanceof ParseError) {
      const start = Math.max(0, Math.min(error.index, text.length - 1));
      const message = `this is not TOML (${error.message.charAt(0).toLowerCase()}${error.message.slice(1)})`;
      return { root: undefined, problem: { start, end: start + 1, message } };
    }
    const message = `it nests deeper than Tackle's limit of ${MAX_NESTING} levels`;
    return { root: undefined, problem: { start: 0, end: 1, message } };
  }
}

class Builder {
  private readonly children = new Map<Open, Map<string | number, Open>>();

  document({ body }: AST.TOMLTopLevelTable, end: number): Tree {
    const root: Open = { type: 'object', start: 0, end, members: [] };
    for (const node of body) {
      if (node.type === 'TOMLKeyValue') this.assign(root, node, 0);
      else {
        const table = this.descend(root, node.resolvedKey, node.key.keys, node.range);
        for (const pair of node.body) this.assign(table, pair, node.resolvedKey.length);
      }
    }
    return root;
  }

  private assign(table: Open, { key: { keys }, value, range }: AST.TOMLKeyValue, depth: number): void {
    const parent = this.descend(table, keys.slice(0, -1).map(nameOf), keys, range);
    attach(parent, keys.at(-1), this.value(value, depth + keys.length));
  }

  /** The table at `path`, which is made if it is new. A number in the path has no key of its own. */
  private descend(from: Open, path: readonly (string | number)[], keys: Keys, [start, end]: AST.Range): Open {
    if (path.length > MAX_NESTING) throw new TooDeep();
    let keysUsed = 0;
    return path.reduce((parent, step, index) => {
      const key = typeof step === 'string' ? keys[keysUsed++] : undefined;
      const known = this.children.get(parent) ?? new Map<string | number, Open>();
      const child: Open =
        known.get(step) ??
        (typeof path[index + 1] === 'number'
          ? { type: 'array', start, end, items: [] }
          : { type: 'object', start, end, members: [] });
      if (!known.has(step)) attach(parent, key, child);
      this.children.set(parent, known.set(step, child));
      child.end = end;
      return child;
    }, from);
  }

  private value(node: AST.TOMLContentNode, depth: number): Tree {
    if (depth > MAX_NESTING) throw new TooDeep();
    const [start, end] = node.range;
    if (node.type === 'TOMLArray')
      return { type: 'array', start, end, items: node.elements.map((item) => this.value(item, depth + 1)) };
    if (node.type === 'TOMLValue') {
      const value = node.value instanceof Date ? null : node.value;
      return { type: 'scalar', start, end, value, isToml: true } satisfies TomlScalar as Tree;
    }
    const table: Open = { type: 'object', start, end, members: [] };
    for (const pair of node.body) this.assign(table, pair, depth);
    return table;
  }
}

type Keys = AST.TOMLKey['keys'];

function attach(parent: Open, key: Keys[number] | undefined, value: Tree): void {
  if (parent.type === 'array') parent.items.push(value);
  else if (key)
    parent.members.push({ key: nameOf(key), keySpan: { start: key.range[0], end: key.range[1] }, value });
}

function nameOf(key: Keys[number]): string {
  return key.type === 'TOMLBare' ? key.name : key.value;
}
