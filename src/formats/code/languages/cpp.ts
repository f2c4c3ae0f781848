import type { Node } from '@vscode/tree-sitter-wasm';
import { words } from '../../../platform/words';
import {
  childrenOf,
  field,
  labelAbove,
  named,
  type Definer,
  type Language,
  type SyntaxContext,
  type SymbolKind,
} from '../language';

/** A function's name lies under the stars and ampersands of what it returns. */
function functionName(node: Node): string | undefined {
  let declarator = field(node, 'declarator');
  while (declarator && /^(?:pointer|reference)_/.test(declarator.type))
    declarator = declarator.lastNamedChild ?? undefined;
  return declarator?.type === 'function_declarator' ? field(declarator, 'declarator')?.text : undefined;
}

function isPublic(node: Node, { parent }: SyntaxContext): boolean {
  if (parent?.definition.kind !== 'class')
    return !childrenOf(node).some(
      (child) => child.type === 'storage_class_specifier' && child.text === 'static',
    );
  const label = labelAbove(node, parent.node, ({ type }) => type === 'access_specifier');
  return label ? label === 'public' : parent.node.type === 'struct_specifier';
}

const callable: Definer = (node, context) => {
  const path = context.inFunction
    ? undefined
    : functionName(node)
        ?.replace(/<[^<>]*>/g, '')
        .split('::');
  return (
    path && {
      kind: 'function',
      name: path.at(-1) ?? '',
      owner: path.at(-2),
      isPublic: isPublic(node, context),
    }
  );
};

/** Without a body, `struct point` only mentions the type. */
function withBody(kind: SymbolKind): Definer {
  return (node, { name }) => field(node, 'body') && { kind, name, isPublic: true };
}

export const cpp: Language = {
  grammar: 'cpp',
  // The grammar knows no macros, and would take `class SHOP_API Cart {…}` for a function.
  distraction: /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]{2,60}(?= (?!final\b)\w+(?: final)?\s{0,80}[:{])/g,
  definitions: {
    ...named({ alias_declaration: 'type', preproc_function_def: 'function' }, () => true),
    function_definition: callable,
    declaration: callable,
    field_declaration: callable,
    class_specifier: withBody('class'),
    struct_specifier: withBody('class'),
    union_specifier: withBody('type'),
    enum_specifier: withBody('type'),
    type_definition: (node) => ({
      kind: 'type',
      name: field(node, 'declarator')?.descendantsOfType('type_identifier')[0]?.text ?? '',
      isPublic: true,
    }),
    // What a namespace without a name holds is private to the file.
    namespace_definition: (_, { name }) => ({
      kind: 'module',
      name: name || 'anonymous',
      isPublic: name !== '',
      isExtension: true,
    }),
  },
  functions: words('function_definition lambda_expression'),
  branches: words(
    'if_statement for_statement for_range_loop while_statement do_statement case_statement catch_clause conditional_expression && ||',
  ),
  imports: [{ pattern: /#[ \t]*include[ \t]*["<]([^">\n]{1,300})/g }],
};
