import type { Node } from '@vscode/tree-sitter-wasm';
import { withTree } from '../../code/parser';

const TYPE_SYNTAX = [
  'type_annotation type_predicate_annotation asserts_annotation type_arguments type_parameters interface_declaration',
  'type_alias_declaration ambient_declaration function_signature implements_clause accessibility_modifier override_modifier',
  'enum_declaration abstract_method_signature method_signature required_parameter abstract_class_declaration',
  'as_expression satisfies_expression non_null_expression optional_parameter public_field_definition import_statement import_specifier export_statement',
].flatMap((types) => types.split(' '));

/** The JavaScript that is left once the types are blanked out. All of it keeps its place. */
export function withoutTypes(text: string): string | undefined {
  return withTree({ grammar: 'typescript', isEdited: true }, text, (root) => {
    const ranges = root.descendantsOfType(TYPE_SYNTAX).flatMap((node) => (node ? typesIn(node, text) : []));
    let kept = '';
    for (const [start, end] of ranges.sort(([a], [b]) => a - b))
      if (end > kept.length) kept = (kept + text.slice(kept.length, start)).padEnd(end);
    return kept + text.slice(kept.length);
  });
}

function typesIn(node: Node, text: string): [number, number][] {
  const { type, startIndex, endIndex } = node;
  const head = text.slice(startIndex, startIndex + 30);
  if (type.endsWith('_expression')) return [[node.firstChild?.endIndex ?? endIndex, endIndex]];
  if (type.endsWith('_parameter') || type === 'public_field_definition' || type.endsWith('class_declaration'))
    return node.children.flatMap((each) =>
      each && ['?', '!', 'readonly', 'abstract'].includes(each.type)
        ? [[each.startIndex, each.endIndex]]
        : [],
    );
  if (type === 'import_specifier')
    return /^type\s+(?!as\b)\w/.test(head)
      ? [[startIndex, node.nextSibling?.type === ',' ? node.nextSibling.endIndex : endIndex]]
      : [];
  if (
    type.endsWith('_statement') &&
    !/^(import|export)\s+(type|interface|declare|(const )?enum)\s/.test(head)
  )
    return [];
  return [[startIndex, endIndex]];
}
