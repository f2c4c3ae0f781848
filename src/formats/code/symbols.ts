import type { Node } from '@vscode/tree-sitter-wasm';
import { clip, oneLine } from '../../platform/text';
import { preamble } from './comments';
import { Functions, type ComplexFunction } from './complexity';
import { field, type SymbolDefinition, type Language, type SymbolKind } from './language';
import { signatureOf } from './signature';

const MAX_NAME_LENGTH = 150;
const NAME = /^[\p{L}_$#~][\p{L}\p{N}\p{M}_$:?!=-]{0,150}$/u;
/** Among modifiers, as in `@Get("/public")`, these say nothing about who may use a symbol. */
const REMARK = /"[^"\n]*"|\/\/.*/g;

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
  /** Whether it is defined inside a function that has a name. */
  readonly isLocal: boolean;
  readonly isDocumented: boolean;
}

interface Scope extends Pick<CodeSymbol, 'owner' | 'isPublic' | 'isLocal'> {
  readonly node: Node;
  readonly nameNode: Node;
  readonly end: number;
  readonly definition: SymbolDefinition;
}

/** One pass over the nodes in the order of the text, with no recursion, so that no depth is too great. */
export function symbolsIn(
  root: Node,
  text: string,
  { definitions, functions: functionTypes, branches }: Language,
  exported: ReadonlySet<string> | undefined,
): { symbols: CodeSymbol[]; complexFunctions: ComplexFunction[] } {
  const all: Scope[] = [];
  const open: Scope[] = [];
  const functions = new Functions();

  const define = (node: Node, type: string): void => {
    const nameNode = field(node, 'name');
    const [parent, inFunction] = [open.at(-1), functions.isInside];
    const modifiers = nameNode ? text.slice(node.startIndex, nameNode.startIndex).replace(REMARK, '') : '';
    const definition = definitions[type]?.(node, {
      name: nameNode?.text ?? '',
      modifiers,
      parent,
      inFunction,
    });
    if (!definition || !NAME.test(definition.name)) return;
    const place = placeOf(definition, parent, exported);
    const isPublic = place.isPublic && !inFunction;
    const scope = { ...place, isPublic, node, nameNode: nameNode ?? node, end: node.endIndex, definition };
    all.push(scope);
    open.push(scope);
  };

  for (const node of root.descendantsOfType([...Object.keys(definitions), ...functionTypes, ...branches])) {
    if (!node) continue;
    const { type, startIndex } = node;
    // A keyword can have the same type as the statement that it starts.
    if (/^[a-z]+$/.test(type) && !node.isNamed) continue;
    while ((open.at(-1)?.end ?? Infinity) <= startIndex) open.pop();
    functions.moveTo(startIndex);
    if (branches.includes(type) && isBranch(node, type, text)) functions.branch();
    if (type in definitions) define(node, type);
    if (functionTypes.includes(type)) functions.enter(node, open.at(-1)?.definition.name);
  }
  const lines = text.split('\n');
  const symbols = all
    .filter(({ definition }) => !definition.isExtension)
    .map((scope, index, scopes) => symbolOf(scope, scopes[index - 1], text, lines));
  return { symbols, complexFunctions: functions.complexFunctions };
}

function placeOf(
  definition: SymbolDefinition,
  parent: Scope | undefined,
  exported: ReadonlySet<string> | undefined,
): Pick<Scope, 'owner' | 'isPublic' | 'isLocal'> {
  if (!parent) {
    const { owner, name, isPublic } = definition;
    return { owner, isPublic: isPublic && (exported?.has(owner ?? name) ?? true), isLocal: false };
  }
  const { kind, name } = parent.definition;
  return {
    owner: definition.owner ?? (kind === 'module' ? undefined : name),
    isPublic: definition.isPublic && parent.isPublic,
    isLocal: parent.isLocal || kind === 'function',
  };
}

function symbolOf(
  scope: Scope,
  previous: Scope | undefined,
  text: string,
  lines: readonly string[],
): CodeSymbol {
  const { node, nameNode, definition, owner, isPublic, isLocal } = scope;
  const { row } = node.startPosition;
  // A comment is about the first symbol on the line below it.
  const { firstRow, hasComment } =
    previous?.nameNode.startPosition.row === row
      ? { firstRow: row, hasComment: false }
      : preamble(lines, row);
  return {
    name: definition.name,
    kind: definition.kind,
    // An owner may be any expression, as in `table[key].run = …`.
    owner: owner && clip(oneLine(owner), MAX_NAME_LENGTH),
    line: nameNode.startPosition.row + 1,
    firstLine: firstRow + 1,
    lastLine: node.endPosition.row + 1,
    signature: signatureOf(text, node, nameNode, definition.body ?? field(node, 'body')),
    isPublic,
    isLocal,
    isDocumented: hasComment || definition.hasDocstring === true,
  };
}

/** In Rust and C++, `&&` also marks a reference. Then it clings to one side: `auto&& a`, `&&str`. */
function isBranch({ startIndex }: Node, type: string, text: string): boolean {
  return type !== '&&' || /\s/.test(text.charAt(startIndex - 1)) === /\s/.test(text.charAt(startIndex + 2));
}
