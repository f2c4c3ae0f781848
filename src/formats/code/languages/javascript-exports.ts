import type { Node } from '@vscode/tree-sitter-wasm';
import { binding, childrenOf, field, type Binding } from '../language';

const EXPORTS = /^(?:module\.)?exports$/;

/** What a module exports, with `export` or in CommonJS. A default export goes by its own name, if it has one. */
export function exportsOf(root: Node): Map<string, string> {
  return new Map(
    childrenOf(root)
      .flatMap(declaredBy)
      .filter(({ kind }) => kind === 'named' || kind === 'default')
      .map(({ kind, name, local }) => [kind === 'default' ? local : name, local]),
  );
}

/** The same, with what is exported further down, as in an `if`, and the members of a variable that is the module. */
export function bindingsOf(root: Node): Binding[] {
  const statements = root.descendantsOfType('expression_statement').filter((each) => each !== null);
  const declared = [
    ...childrenOf(root).flatMap(declaredBy),
    ...statements
      .filter(({ text, parent }) => /^(?:module\.)?exports\b/.test(text) && parent?.type !== 'program')
      .flatMap(declaredBy),
  ];
  const self = new Set(declared.flatMap(({ kind, local }) => (kind === 'default' ? local : [])));
  const members = childrenOf(root).flatMap((statement) => [
    ...variablesIn(statement).flatMap((variable) =>
      self.has(field(variable, 'name')?.text ?? '') ? keysOf(unwrapped(field(variable, 'value'))) : [],
    ),
    ...(statement.type === 'expression_statement'
      ? setOn((object) => self.has(object), statement.firstNamedChild)
      : []),
  ]);
  return [...declared, ...members.map(asMember)];
}

function declaredBy(statement: Node): Binding[] {
  if (statement.type === 'export_statement') return moduleExports(statement);
  if (statement.type === 'expression_statement') return commonJsExports(statement.firstNamedChild);
  // As in `const app = module.exports = {}`.
  return variablesIn(statement).flatMap((part) => commonJsExports(field(part, 'value'), field(part, 'name')));
}

function moduleExports(statement: Node): Binding[] {
  const [declaration, value] = [field(statement, 'declaration'), field(statement, 'value')];
  if (value) return [asDefault(value), ...keysOf(unwrapped(value)).map(asMember)];
  if (statement.child(1)?.type === '=') return wholeExport(statement.firstNamedChild ?? statement);
  if (declaration && statement.children.some((child) => child?.type === 'default'))
    return [asDefault(declaration)];
  const inner = declaration?.type === 'ambient_declaration' ? declaration.firstNamedChild : declaration;
  const namespace = childrenOf(statement).find(({ type }) => type === 'namespace_export')?.lastChild;
  if (namespace) return [binding('named', namespace, namespace.text, '*')];
  const clause = childrenOf(statement).find(({ type }) => type === 'export_clause');
  if (!clause && !inner) return allFrom(field(statement, 'source'));
  const parts = field(inner, 'name') ? [inner] : childrenOf(inner ?? clause);
  return parts.flatMap((part) => {
    const name = field(part, 'name');
    const names = name?.type.endsWith('_pattern')
      ? name.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern'])
      : [name];
    return names.flatMap((each) => {
      const outside = unquoted(field(part, 'alias') ?? each);
      return each ? binding(outside === 'default' ? 'default' : 'named', each, outside, each.text) : [];
    });
  });
}

function commonJsExports(expression: Node | null | undefined, variable?: Node): Binding[] {
  const { targets, value } = assignment(expression);
  const keys = setOn((object) => EXPORTS.test(object), expression).map((each) =>
    variable ? { ...each, local: variable.text } : each,
  );
  if (!value || !targets.some(({ text }) => EXPORTS.test(text))) return keys;
  const whole = wholeExport(value).filter(({ local }) => !variable || local !== 'default');
  return [...(variable ? [asDefault(variable)] : []), ...whole, ...keys];
}

/** The keys that an expression sets on an object: by `a.key =`, `a['key'] =`, `Object.assign` or `Object.defineProperty`. */
function setOn(isWanted: (object: string) => boolean, expression: Node | null | undefined): Binding[] {
  const { targets, value } = assignment(expression);
  const callee = targets.length === 0 ? field(value, 'function')?.text : undefined;
  const [object, ...rest] = callee?.startsWith('Object.') ? childrenOf(field(value, 'arguments')) : [];
  if (object && isWanted(object.text))
    return callee === 'Object.assign' ? rest.flatMap(keysOf) : rest.slice(0, 1).flatMap((key) => keyed(key));
  return targets
    .filter((target) => isWanted(field(target, 'object')?.text ?? ''))
    .flatMap((target) => keyed(field(target, 'property') ?? field(target, 'index'), value));
}

/** A value that is the module itself. */
function wholeExport(value: Node): Binding[] {
  return value.type === 'object' ? keysOf(value) : [asDefault(value), ...keysOf(value)];
}

function keysOf(value: Node | undefined): Binding[] {
  if (field(value, 'function')?.text === 'require')
    return allFrom(field(value, 'arguments')?.firstNamedChild);
  return childrenOf(value?.type === 'object' ? value : undefined).flatMap((member) => {
    if (member.type === 'spread_element') return keysOf(member.firstNamedChild ?? undefined);
    return keyed(field(member, 'key') ?? field(member, 'name') ?? member, field(member, 'value'));
  });
}

/** Nothing, for a key that is computed. */
function keyed(key: Node | undefined, value?: Node): Binding[] {
  const name = unquoted(key);
  if (!key || !/property_identifier$|^string$|^number$/.test(key.type) || name === '__esModule') return [];
  return [binding('named', key, name, value?.type === 'identifier' ? value.text : name)];
}

function allFrom(source: Node | null | undefined): Binding[] {
  return source ? [binding('all', source, `* from ${unquoted(source)}`, unquoted(source))] : [];
}

function asDefault(value: Node): Binding {
  return binding('default', value, 'default', localName(value));
}

function asMember(each: Binding): Binding {
  return each.kind === 'named' ? { ...each, kind: 'member' } : each;
}

/** The parts of `a = b = value`. */
function assignment(expression: Node | null | undefined): { targets: Node[]; value?: Node } {
  const targets = [];
  let value = unwrapped(expression);
  for (; value?.type === 'assignment_expression'; value = unwrapped(field(value, 'right')))
    targets.push(field(value, 'left') ?? value);
  return { targets, value };
}

function variablesIn(statement: Node): Node[] {
  return /^(?:lexical|variable)_declaration$/.test(statement.type) ? childrenOf(statement) : [];
}

function unquoted(node: Node | null | undefined): string {
  return node?.text.replace(/^['"]|['"]$/g, '') ?? '';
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
