import { words } from '../../../platform/words';
import { named, type Language } from '../language';

export const java: Language = {
  grammar: 'java',
  definitions: named(
    {
      class_declaration: 'class',
      record_declaration: 'class',
      interface_declaration: 'type',
      enum_declaration: 'type',
      annotation_type_declaration: 'type',
      method_declaration: 'function',
      constructor_declaration: 'function',
    },
    ({ modifiers, parent }) => /\bpublic\b/.test(modifiers) || parent?.node.type === 'interface_declaration',
  ),
  functions: words('method_declaration constructor_declaration lambda_expression'),
  branches: words(
    'if_statement for_statement enhanced_for_statement while_statement do_statement switch_label catch_clause ternary_expression && ||',
  ),
  imports: [{ pattern: /^import\s+(?:static\s+)?([\w.]*\w)/gm }],
};
