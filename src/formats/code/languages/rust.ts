import { words } from '../../../platform/words';
import { field, named, type Definer, type Language, type SyntaxContext } from '../language';

const isPublic = ({ modifiers, parent }: SyntaxContext): boolean =>
  /^pub\s/.test(modifiers) ||
  parent?.node.type === 'trait_item' ||
  field(parent?.node, 'trait') !== undefined;

/** A macro has no `pub`: an attribute above it exports it. */
const macro: Definer = (node, { name }) => {
  let above = node.previousNamedSibling;
  while (above && /^attribute_item$|comment$/.test(above.type) && !above.text.startsWith('#[macro_export'))
    above = above.previousNamedSibling;
  return { kind: 'function', name, isPublic: above?.type === 'attribute_item' };
};

const implementation: Definer = (node) => ({
  kind: 'class',
  name: field(node, 'type')?.descendantsOfType('type_identifier')[0]?.text ?? '',
  isPublic: true,
  isExtension: true,
});

/** `a::{b, c::{d, e}}` names `a::b`, `a::c::d` and `a::c::e`. */
function pathsIn(tree: string): string[] {
  const prefixes = [''];
  const paths = [];
  for (const [, path = '', end] of tree.replace(/\/\/.*|\sas\s+\w+/g, '').matchAll(/([\w:*]*)\s*([{}]?)/g)) {
    const full = `${prefixes.at(-1) ?? ''}${path}`;
    if (end === '{') prefixes.push(full);
    else if (path) paths.push(full.replace(/::(?:self|\*)$/, ''));
    if (end === '}') prefixes.pop();
  }
  return paths;
}

export const rust: Language = {
  grammar: 'rust',
  definitions: {
    ...named(
      {
        function_item: 'function',
        function_signature_item: 'function',
        struct_item: 'class',
        enum_item: 'type',
        union_item: 'type',
        trait_item: 'type',
        type_item: 'type',
        const_item: 'value',
        static_item: 'value',
      },
      isPublic,
    ),
    mod_item: (node, context) =>
      field(node, 'body') && { kind: 'module', name: context.name, isPublic: isPublic(context) },
    macro_definition: macro,
    impl_item: implementation,
  },
  functions: words('function_item closure_expression'),
  branches: words('if_expression for_expression while_expression loop_expression match_arm && ||'),
  imports: [
    { pattern: /\buse\s+([\w:{][^;]{0,2000});/g, names: ([, tree = '']) => pathsIn(tree) },
    { pattern: /\bmod (\w+);/g, names: ([, name = '']) => [`self::${name}`] },
    { pattern: /\bpath = "([^"\n]{1,300}\.rs)"\)?\]/g },
  ],
  reExports: [
    { pattern: /\bpub mod (\w+);/g },
    {
      pattern: /\bpub use\s([^;]{1,2000};)/g,
      names: ([, tree = '']) => tree.match(/\b(?!self\b)\w+(?=\s*[,;}])/g) ?? [],
    },
  ],
};
