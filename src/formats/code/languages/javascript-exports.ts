import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, field } from '../language';

/** What a module exports, with `export` or in CommonJS. A default export goes by its own name, if it has one. */
export function exportsOf(root: Node): Map<string, string> {
  return new Map(
    childrenOf(root).flatMap((statement) => {
      if (statement.type === 'export_statement') return moduleExports(statement);
      if (statement.type === 'expression_statement') return commonJsExports(statement.firstNamedChild);
      // As in `const app = module.exports = {}`.
      return /^(?:lexical|variable)_declaration$/.test(statement.type)
        ? childrenOf(statement).flatMap((part) => commonJsExports(field(part, 'value'), field(part, 'name')))
        : [];
    }),
  );
}

function moduleExports(statement: Node): [string, string][] {
  const declaration = field(statement, 'declaration');
  const value = field(statement, 'value');
  if (value) return [[localName(value), localName(value)]];
  if (statement.child(1)?.type === '=') return wholeExport(statement.firstNamedChild ?? statement);
  const inner = declaration?.type === 'ambient_declaration' ? declaration.firstNamedChild : declaration;
  const namespace = childrenOf(statement).find(({ type }) => type === 'namespace_export')?.lastChild;
  if (namespace) return [[namespace.text, '*']];
  const clause = childrenOf(statement).find(({ type }) => type === 'export_clause');
  const parts = field(inner, 'name') ? [inner] : childrenOf(inner ?? clause);
  return parts.flatMap((part) => {
    const name = field(part, 'name');
    const names = name?.type.endsWith('_pattern')
      ? name.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern'])
      : [name];
    return names.flatMap((each): [string, string][] =>
      each ? [[field(part, 'alias')?.text ?? each.text, each.text]] : [],
    );
  });
}

function commonJsExports(expression: Node | null | undefined, variable?: Node): [string, string][] {
  const targets = [];
  let value = unwrapped(expression);
  for (; value?.type === 'assignment_expression'; value = unwrapped(field(value, 'right')))
    targets.push(field(value, 'left')?.text ?? '');
  return targets.flatMap((target): [string, string][] => {
    const [isExport, name] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(target) ?? [];
    if (!isExport || !value || name === '__esModule') return [];
    if (name) return [[name, variable?.text ?? (value.type === 'identifier' ? value.text : name)]];
    return [...(variable ? wholeExport(variable) : []), ...wholeExport(value)].filter(
      ([each]) => !variable || each !== 'default',
    );
  });
}

/** A value that is the module itself. */
function wholeExport(value: Node): [string, string][] {
  if (value.type !== 'object') return [[localName(value), localName(value)]];
  return childrenOf(value).flatMap((member): [string, string][] => {
    const isShort = member.type === 'shorthand_property_identifier';
    const key = (isShort ? member : (field(member, 'key') ?? field(member, 'name')))?.text.replace(
      /^['"]|['"]$/g,
      '',
    );
    const given = field(member, 'value');
    return key ? [[key, given?.type === 'identifier' ? given.text : key]] : [];
  });
}

function unwrapped(value: Node | null | undefined): Node | undefined {
  const isFrozen = field(value, 'function')?.text === 'Object.freeze';
  const wrapper = isFrozen ? field(value, 'arguments') : value?.type === 'parenthesized_expression' && value;
  return (wrapper ? wrapper.firstNamedChild : value) ?? undefined;
}

/** `Cart` also for `new Cart()`, `memo(Cart)` and `connect(state)(Cart)`. */
function localName(value: Node): string {
  const inner = field(value, 'constructor') ?? field(value, 'arguments')?.firstNamedChild;
  if (inner?.type === 'identifier' && /^[A-Z][a-z]/.test(inner.text)) return inner.text;
  return (value.type === 'identifier' ? value : field(value, 'name'))?.text ?? 'default';
}
