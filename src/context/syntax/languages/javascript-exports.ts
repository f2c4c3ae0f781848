import type { Node } from '@vscode/tree-sitter-wasm';
import { childrenOf, field } from '../language';

/** What a module exports, with `export` or in CommonJS. A default export goes by its own name, if it has one. */
export function exportsOf(root: Node): Map<string, string> {
  return new Map(
    childrenOf(root).flatMap((statement) => {
      if (statement.type === 'export_statement') return moduleExports(statement);
      return statement.type === 'expression_statement' ? commonJsExports(statement.firstNamedChild) : [];
    }),
  );
}

function moduleExports(statement: Node): [string, string][] {
  const declaration = field(statement, 'declaration');
  const value = field(statement, 'value');
  if (value) return [[localName(value), localName(value)]];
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

function commonJsExports(expression: Node | null): [string, string][] {
  const targets = [];
  let value = expression ?? undefined;
  for (; value?.type === 'assignment_expression'; value = field(value, 'right'))
    targets.push(field(value, 'left')?.text ?? '');
  return targets.flatMap((target): [string, string][] => {
    const [isExport, name] = /^(?:module\.)?exports(?:\.([\w$]+))?$/.exec(target) ?? [];
    if (!isExport || !value || name === '__esModule') return [];
    if (name) return [[name, value.type === 'identifier' ? value.text : name]];
    if (value.type !== 'object') return [[localName(value), localName(value)]];
    return childrenOf(value).flatMap((member): [string, string][] => {
      const isShort = member.type === 'shorthand_property_identifier';
      const key = (isShort ? member : (field(member, 'key') ?? field(member, 'name')))?.text;
      const given = field(member, 'value');
      return key ? [[key, given?.type === 'identifier' ? given.text : key]] : [];
    });
  });
}

function localName(value: Node): string {
  return (value.type === 'identifier' ? value : field(value, 'name'))?.text ?? 'default';
}
