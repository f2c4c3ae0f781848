import { words } from '../../../platform/words';
import { field, named, type Definer, type Language, type SyntaxContext } from '../language';
import { bindingsOf, exportsOf } from './javascript-exports';

const FUNCTION_VALUES = words('arrow_function function_expression generator_function');
const IMPORTED = /^(?:await )?(?:require|import)\(/;

const isVisible = ({ modifiers, name }: SyntaxContext): boolean =>
  !/\b(?:private|protected)\s/.test(modifiers) && !name.startsWith('#');

/** A function or class that takes its name from what it is given to. */
function given(nameField: string, valueField: string): Definer {
  return (node, context) => {
    const value = field(node, valueField);
    const type = value?.type ?? '';
    if (type !== 'class' && !FUNCTION_VALUES.includes(type)) return undefined;
    const target = field(node, nameField)?.text.replace(/^['"]|['"]$/g, '') ?? '';
    const path = target.split('.').filter((part) => !/^(?:module|exports|prototype|this)$/.test(part));
    return {
      kind: type === 'class' ? 'class' : 'function',
      name: path.at(-1) ?? field(value, 'name')?.text ?? 'default',
      owner: path.at(-2),
      isPublic: isVisible(context),
      body: field(value, 'body'),
    };
  };
}

const variable: Definer = (node, context) => {
  const definition = given('name', 'value')(node, context);
  if (definition || context.inFunction) return definition;
  const body = field(node, 'value');
  return IMPORTED.test(body?.text ?? '')
    ? undefined
    : { kind: 'value', name: context.name, isPublic: true, body };
};

export const javascript: Language = {
  grammar: 'javascript',
  definitions: {
    ...named(
      {
        function_declaration: 'function',
        generator_function_declaration: 'function',
        function_signature: 'function',
        method_definition: 'function',
        method_signature: 'function',
        abstract_method_signature: 'function',
        class_declaration: 'class',
        abstract_class_declaration: 'class',
        interface_declaration: 'type',
        type_alias_declaration: 'type',
        enum_declaration: 'type',
        internal_module: 'type',
      },
      isVisible,
    ),
    variable_declarator: variable,
    assignment_expression: given('left', 'right'),
    pair: given('key', 'value'),
    field_definition: given('property', 'value'),
    public_field_definition: given('name', 'value'),
    export_statement: given('name', 'value'),
  },
  functions: [
    ...FUNCTION_VALUES,
    ...words('function_declaration generator_function_declaration method_definition'),
  ],
  branches: words(
    'if_statement for_statement for_in_statement while_statement do_statement switch_case catch_clause ternary_expression && || ??',
  ),
  imports: [{ pattern: /\b(?:from\s*|import\s*|(?:import|require)\(\s*)['"]([^'"\n]{1,300})['"]/g }],
  exports: exportsOf,
  bindings: bindingsOf,
};

export const typescript: Language = { ...javascript, grammar: 'typescript' };
export const tsx: Language = { ...javascript, grammar: 'tsx' };
