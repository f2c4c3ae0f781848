import { words } from '../../../platform/words';
import { field, named, type Definer, type Language, type SyntaxContext } from '../language';

const isPublic = ({ name }: SyntaxContext): boolean => /^\p{Lu}/u.test(name);

const method: Definer = (node, context) => ({
  kind: 'function',
  name: context.name,
  isPublic: isPublic(context),
  owner: field(node, 'receiver')?.descendantsOfType('type_identifier')[0]?.text,
});

export const go: Language = {
  grammar: 'go',
  definitions: {
    ...named(
      {
        function_declaration: 'function',
        method_elem: 'function',
        type_spec: 'type',
        type_alias: 'type',
        const_spec: 'value',
        var_spec: 'value',
      },
      isPublic,
    ),
    method_declaration: method,
  },
  functions: words('function_declaration method_declaration func_literal'),
  branches: words('if_statement for_statement expression_case type_case communication_case && ||'),
  imports: [
    {
      pattern: /^import\s*(\((?:\/\/.*|[^)]){0,20000}|.+)/gm,
      names: ([, list = '']) => list.replace(/(?:^|\s)\/\/.*/g, '').match(/(?<=")[^"\s]+(?=")/g) ?? [],
    },
  ],
  // Only the first of several names is a symbol.
  reExports: [
    {
      pattern: /^(?:var|const) (\w+(?:, \w+)+)/gm,
      names: ([, list = '']) => list.match(/\b[A-Z]\w*/g) ?? [],
    },
  ],
};
