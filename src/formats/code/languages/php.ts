import { words } from '../../../platform/words';
import { named, type Language } from '../language';

export const php: Language = {
  grammar: 'php',
  definitions: named(
    {
      class_declaration: 'class',
      trait_declaration: 'class',
      interface_declaration: 'type',
      enum_declaration: 'type',
      function_definition: 'function',
      method_declaration: 'function',
    },
    ({ modifiers }) => !/\b(?:private|protected)\b/.test(modifiers),
  ),
  functions: words('function_definition method_declaration anonymous_function arrow_function'),
  branches: words(
    'if_statement else_if_clause for_statement foreach_statement while_statement do_statement case_statement match_conditional_expression catch_clause conditional_expression && || ??',
  ),
  imports: [
    {
      pattern: /^use\s+(?:function\s+|const\s+)?(?:\\?([\w\\]+)\{)?([^;}]{1,2000})/gm,
      names: ([, start = '', list = '']) =>
        list.split(',').flatMap((item) => /\w[\w\\]*/.exec(item)?.map((name) => start + name) ?? []),
    },
    {
      pattern: /\b(?:require|include)(?:_once)?[ (]{1,3}(__DIR__ ?\. ?)?['"]([^'"$\n]{1,300})['"]/g,
      names: ([, here, path = '']) => [here ? `.${path}` : path],
    },
  ],
};
