import type { Node } from '@vscode/tree-sitter-wasm';
import { clip, oneLine } from '../../base/text';
import { preamble } from './comments';
import { field, type Definition, type Language, type SymbolKind } from './language';

export const MAX_COMPLEXITY = 15;
const MAX_SIGNATURE_LENGTH = 200;
const NAME = /^[\p{L}_$#~][\p{L}\p{N}\p{M}_$:?!=-]{0,150}$/u;

export interface CodeSymbol {
  readonly name: string;
  readonly kind: SymbolKind;
  /** The class, type or function that it belongs to. */
  readonly owner?: string;
  /** The line of its name. */
  readonly line: number;
  /** Its comment and annotations count as part of it. */
  readonly firstLine: number;
  readonly lastLine: number;
  readonly signature: string;
  readonly isPublic: boolean;
  readonly isDocumented: boolean;
}

/** A function with more paths through it than `MAX_COMPLEXITY`. */
export interface Tangle {
  readonly line: number;
  readonly complexity: number;
  /** Its name, or that of the symbol around it. */
  readonly symbol?: string;
}

interface Scope {
  readonly node: Node;
  readonly end: number;
  readonly definition: Definition;
  readonly isPublic: boolean;
}

/** One pass over the nodes in the order of the text, with no recursion, so that no depth is too great. */
export function symbolsIn(
  root: Node,
  text: string,
  language: Language,
  exported: ReadonlySet<string> | undefined,
): { symbols: CodeSymbol[]; tangles: Tangle[] } {
  const { definitions, functions, branches } = language;
  const lines = text.split('\n');
  const symbols: CodeSymbol[] = [];
  const scopes: Scope[] = [];
  const allFunctions: { end: number; line: number; complexity: number; symbol?: string }[] = [];
  const openFunctions: typeof allFunctions = [];

  for (const node of root.descendantsOfType([...Object.keys(definitions), ...functions, ...branches])) {
    if (!node) continue;
    const { type, startIndex } = node;
    // A keyword can have the same type as the statement that it starts.
    if (/^[a-z]+$/.test(type) && !node.isNamed) continue;
    for (const open of [scopes, openFunctions])
      while ((open.at(-1)?.end ?? Infinity) <= startIndex) open.pop();
    const [parent, around] = [scopes.at(-1), openFunctions.at(-1)];
    if (around && branches.includes(type)) around.complexity++;

    const define = definitions[type];
    const nameNode = define && field(node, 'name');
    const definition = define?.(node, {
      name: nameNode?.text ?? '',
      modifiers: text.slice(startIndex, nameNode?.startIndex ?? startIndex),
      parent,
      inFunction: around !== undefined,
    });
    if (definition && NAME.test(definition.name)) {
      const owner =
        definition.owner ?? (parent?.definition.kind === 'module' ? undefined : parent?.definition.name);
      const isReachable = parent?.isPublic ?? exported?.has(owner ?? definition.name) ?? true;
      const isPublic = definition.isPublic && isReachable && !around;
      scopes.push({ node, end: node.endIndex, definition, isPublic });
      if (!definition.isExtension)
        symbols.push({ ...describe(node, nameNode, definition, text, lines), owner, isPublic });
    }
    if (functions.includes(type)) {
      const opened = {
        end: node.endIndex,
        line: node.startPosition.row + 1,
        complexity: 1,
        symbol: scopes.at(-1)?.definition.name,
      };
      allFunctions.push(opened);
      openFunctions.push(opened);
    }
  }
  const tangles = allFunctions
    .filter(({ complexity }) => complexity > MAX_COMPLEXITY)
    .map(({ line, complexity, symbol }) => ({ line, complexity, symbol }));
  return { symbols, tangles };
}

function describe(
  node: Node,
  nameNode: Node | undefined,
  { name, kind, body = field(node, 'body'), hasDocstring }: Definition,
  text: string,
  lines: readonly string[],
): Omit<CodeSymbol, 'owner' | 'isPublic'> {
  const { firstRow, hasComment } = preamble(lines, node.startPosition.row);
  const { row, column } = (nameNode ?? node).startPosition;
  // From the start of the name's line, which has the `export const` or `type` that the node itself lacks.
  const start = (nameNode ?? node).startIndex - (column < MAX_SIGNATURE_LENGTH / 2 ? column : 0);
  const head = text.slice(
    start,
    Math.min(body?.startIndex ?? node.endIndex, start + 4 * MAX_SIGNATURE_LENGTH),
  );
  const signature = (body ? head : (head.split('\n', 1)[0] ?? '')).replace(
    /\s(?:\/\/|# ).*|\/\*.*?\*\//g,
    '',
  );
  return {
    name,
    kind,
    line: row + 1,
    firstLine: firstRow + 1,
    lastLine: node.endPosition.row + 1,
    signature: clip(
      oneLine(signature)
        .replace(/\( /g, '(')
        .replace(/,? \)/g, ')')
        .replace(/ ?(?:=>|[={:;])$/, ''),
      MAX_SIGNATURE_LENGTH,
    ),
    isDocumented: hasComment || hasDocstring === true,
  };
}
