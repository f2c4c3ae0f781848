import type { Node } from '@vscode/tree-sitter-wasm';

export type SymbolKind = 'function' | 'class' | 'type' | 'module' | 'value';

/** What a language's rules make of a node that defines something. */
export interface SymbolDefinition {
  readonly kind: SymbolKind;
  readonly name: string;
  /** Whether code outside its file, package or class may use it. */
  readonly isPublic: boolean;
  /** The type that it belongs to, where it is not written inside that type. */
  readonly owner?: string;
  /** Where its signature ends, if not at its own `body`. */
  readonly body?: Node;
  /** A block that only adds members to a type defined elsewhere. */
  readonly isExtension?: boolean;
  readonly hasDocstring?: boolean;
}

export interface SyntaxContext {
  /** The node's text before its name: its modifiers. */
  readonly modifiers: string;
  readonly name: string;
  readonly parent: { readonly node: Node; readonly definition: SymbolDefinition } | undefined;
  readonly inFunction: boolean;
}

export type Definer = (node: Node, context: SyntaxContext) => SymbolDefinition | undefined;

export interface Language {
  readonly grammar: string;
  /** What misleads the grammar, and is blanked out for it. */
  readonly distraction?: RegExp;
  /** By type of node. */
  readonly definitions: Readonly<Record<string, Definer>>;
  /** The types of node whose branches are counted apart, named or not. */
  readonly functions: readonly string[];
  readonly branches: readonly string[];
  readonly imports: readonly TextRule[];
  /** Exports that are no definitions of the file's own. */
  readonly reExports?: readonly TextRule[];
  /** For a language in which a file lists its exports: each public name, with the name that it has inside. */
  readonly exports?: (root: Node) => Map<string, string> | undefined;
  /** What other files can take from it, where its symbols and `exports` do not tell it all. */
  readonly bindings?: (root: Node) => Binding[];
}

/** A name under which other files get something from a file. */
export interface Binding {
  /** A `member` is within reach without being listed. With `all`, the file passes on another module's exports. */
  readonly kind: 'named' | 'default' | 'member' | 'all';
  readonly name: string;
  /** The name that it has inside. For `all`, that module, as it is written. */
  readonly local: string;
  readonly line: number;
}

export function binding(kind: Binding['kind'], node: Node, name: string, local = name): Binding {
  return { kind, name, local, line: node.startPosition.row + 1 };
}

/** Finds names by a pattern, which is quicker and shorter than by the tree. */
export interface TextRule {
  /** A match in a comment or a string does not count. */
  readonly pattern: RegExp;
  /** By default, the first group. */
  readonly names?: (match: RegExpExecArray) => string[];
}

/** Definers for the types of node that have a `name` field. */
export function named(
  types: Readonly<Record<string, SymbolKind>>,
  isPublic: (context: SyntaxContext, node: Node) => boolean,
): Record<string, Definer> {
  return Object.fromEntries(
    Object.entries(types).map(([type, kind]): [string, Definer] => [
      type,
      (node, context) =>
        kind === 'value' && context.inFunction
          ? undefined
          : { kind, name: context.name, isPublic: kind === 'module' || isPublic(context, node) },
    ]),
  );
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function childrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child !== null) ?? [];
}

const labelsByClass = new WeakMap<Node, Node[]>();

/** The last label such as `private` that stands above a member in its class. */
export function labelAbove(member: Node, owner: Node, isLabel: (node: Node) => boolean): string | undefined {
  const labels = labelsByClass.get(owner) ?? childrenOf(field(owner, 'body')).filter(isLabel);
  labelsByClass.set(owner, labels);
  return labels.findLast(({ startIndex }) => startIndex < member.startIndex)?.text;
}
