import { words } from '../../../platform/words';
import { named, type Language } from '../language';

export const cSharp: Language = {
  grammar: 'c-sharp',
  definitions: named(
    {
      class_declaration: 'class',
      struct_declaration: 'class',
      record_declaration: 'class',
      interface_declaration: 'type',
      enum_declaration: 'type',
      delegate_declaration: 'type',
      method_declaration: 'function',
      constructor_declaration: 'function',
      local_function_statement: 'function',
      property_declaration: 'value',
    },
    ({ modifiers, parent }) => /\bpublic\b/.test(modifiers) || parent?.node.type === 'interface_declaration',
  ),
  functions: words(
    'method_declaration constructor_declaration local_function_statement accessor_declaration lambda_expression',
  ),
  branches: words(
    'if_statement for_statement foreach_statement while_statement do_statement switch_section switch_expression_arm catch_clause conditional_expression && || ??',
  ),
  imports: [{ pattern: /\busing\s+(?:static\s+|\w+\s*=\s*)?([\w.]+);/g }],
};
