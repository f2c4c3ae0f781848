import type { Node } from '@vscode/tree-sitter-wasm';
import { words } from '../../../platform/words';
import { field, labelAbove, named, type Definer, type Language, type SymbolKind } from '../language';

const isLabel = (node: Node): boolean =>
  node.type === 'identifier' && /^(?:public|protected|private)$/.test(node.text);

const method: Definer = (node, { name, parent }) => {
  // As in `private def total`.
  const inline =
    node.parent?.type === 'argument_list' ? field(node.parent.parent, 'method')?.text : undefined;
  const label = inline ?? (parent && labelAbove(node, parent.node, isLabel));
  return {
    kind: 'function',
    name,
    isPublic: !name.startsWith('_') && label !== 'private' && label !== 'protected',
  };
};

/** `Shop::Order` is the same as `Order` inside `Shop`. */
function scoped(kind: SymbolKind): Definer {
  return (_, { name }) => ({ kind, name: name.replace(/.*::/, ''), isPublic: true });
}

export const ruby: Language = {
  grammar: 'ruby',
  definitions: {
    ...named({ singleton_method: 'function' }, ({ name }) => !name.startsWith('_')),
    class: scoped('class'),
    module: scoped('module'),
    method,
  },
  functions: words('method singleton_method'),
  branches: words(
    'if elsif unless while until for when in_clause rescue conditional if_modifier unless_modifier while_modifier until_modifier && ||',
  ),
  imports: [
    { pattern: /\b(?:require[ (]|autoload[ (]:\w+, *)['"]([^'"#\n]{1,300})['"]/g },
    {
      pattern: /\brequire_relative[ (]['"]([^'"#\n]{1,300})['"]/g,
      names: ([, path = '']) => [path.startsWith('.') ? path : `./${path}`],
    },
  ],
};
