import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, field, words, type Definer, type Language, type SymbolKind } from '../language';

const isPublic = (name: string): boolean => !name.startsWith('_') || name === '__init__';

function definer(kind: SymbolKind): Definer {
  return (node, { name }) => {
    const first = field(node, 'body')?.firstNamedChild;
    const hasDocstring = first?.type === 'expression_statement' && first.firstNamedChild?.type === 'string';
    return { kind, name, isPublic: isPublic(name), hasDocstring };
  };
}

const constant: Definer = (node, { parent, inFunction }) => {
  const name = parent || inFunction ? '' : (field(node, 'left')?.text ?? '');
  return /^[A-Z]\w*$/.test(name)
    ? { kind: 'value', name, isPublic: true, body: field(node, 'right') }
    : undefined;
};

function exportsOf(root: Node): Map<string, string> | undefined {
  const all = childrenOf(root).find(
    (statement) => field(statement.firstNamedChild, 'left')?.text === '__all__',
  );
  const names = all?.descendantsOfType('string_content').map((name) => name?.text ?? '');
  return names?.length ? new Map(names.map((name) => [name, name])) : undefined;
}

function namesIn(list: string): string[] {
  return list
    .replace(/#.*/g, '')
    .split(',')
    .flatMap((item) => /[\p{L}\p{N}_.]+/u.exec(item)?.[0] ?? []);
}

export const python: Language = {
  grammar: 'python',
  definitions: {
    function_definition: definer('function'),
    class_definition: definer('class'),
    assignment: constant,
  },
  functions: words('function_definition lambda'),
  branches: words(
    'if_statement elif_clause for_statement while_statement except_clause case_clause conditional_expression for_in_clause if_clause boolean_operator',
  ),
  imports: [
    { pattern: /^[ \t]*import (.+)/gm, names: ([, list = '']) => namesIn(list) },
    {
      // Each name may be a module of that package.
      pattern: /^[ \t]*from (\S+) import (\([^)]{0,5000}|.+)/gm,
      names: ([, from = '', list = '']) =>
        list.startsWith('*')
          ? [from]
          : namesIn(list).map((name) => `${from}${from.endsWith('.') ? '' : '.'}${name}`),
    },
  ],
  exports: exportsOf,
};
