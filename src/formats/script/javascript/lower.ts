import {
  parse,
  type AnyNode,
  type CallExpression,
  type Class,
  type Function as FunctionNode,
  type NewExpression,
  type Pattern,
  type SwitchStatement,
} from 'acorn';
import { attempt } from '../../../platform/errors';
import type { Span } from '../../../platform/text';
import {
  apply,
  assign,
  block,
  branch,
  builtin,
  jump,
  list,
  literal,
  logical,
  loop,
  member,
  named,
  opaque,
  spread,
  type Code,
  type Lowered,
  type ObjectEntry,
} from '../code';
import { inSections } from '../sections';
import { lowerModuleDeclaration } from './lower-modules';
import { withoutTypes } from './typescript';

type Maybe = AnyNode | null | undefined;

const OPTIONS = {
  ecmaVersion: 'latest',
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
} as const;
const PROMISE_METHODS = new Set(['then', 'catch']);

const FUNCTION_START = /^(?=(?:export )?(?:async )?function |(?:export )?const \w+ = (?:async )?\()/m;

export function lowerJavaScript(text: string, path = ''): Lowered {
  const isTypeScript = /\.[cm]?ts$/.test(path);
  const whole = { start: 0, end: text.length };
  const lowerPasses = (written: string): Code[] | undefined => {
    const plain = isTypeScript ? withoutTypes(written) : written;
    if (plain === undefined) return undefined;
    const program =
      attempt(() => parse(plain, { ...OPTIONS, sourceType: 'module' })) ?? parse(plain, OPTIONS);
    return inTwoPasses(program.body).map((nodes) => block(program, nodes.map(lower)));
  };
  try {
    const body =
      inSections(text, FUNCTION_START, `javascript ${isTypeScript}`, (each) =>
        attempt(() => lowerPasses(each)),
      ) ?? lowerPasses(text);
    const exports = assign(whole, 'exports', object(whole, []));
    const module = assign(
      whole,
      'module',
      object(whole, [{ key: literal(whole, 'exports'), value: exports }]),
    );
    return body ? { code: block(whole, [module, ...body]) } : {};
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const { pos = 0, message } = error as SyntaxError & { pos?: number };
    if (isTypeScript || message.startsWith('Not enough stack')) return {};
    return { error: { start: pos, end: pos + 1, message: message.replace(/ \(\d+:\d+\)$/, '') } };
  }
}

const object = ({ start, end }: Span, entries: ObjectEntry[], isClass = false): Code => ({
  kind: 'object',
  start,
  end,
  entries,
  isClass,
});
const optional = (parent: Span, node: Maybe): Code => (node ? lower(node) : literal(parent, null));
const keyOf = (key: AnyNode, computed = false): Code =>
  !computed && 'name' in key && typeof key.name === 'string' ? literal(key, key.name) : lower(key);

function lower(node: AnyNode): Code {
  const of = (inner: Maybe): Code => optional(node, inner);
  switch (node.type) {
    case 'BlockStatement':
      return block(node, statements(node.body), true);
    case 'ExpressionStatement':
    case 'ChainExpression':
      return lower(node.expression);
    case 'AwaitExpression':
      return lower(node.argument);
    case 'LabeledStatement':
      return { kind: 'switch', start: node.start, end: node.end, body: lower(node.body) };
    case 'SequenceExpression':
      return block(node, node.expressions.map(lower));
    case 'Identifier':
      return node.name === 'undefined' ? literal(node, null) : named(node, node.name);
    case 'ThisExpression':
      return named(node, 'this');
    case 'MetaProperty':
      return builtin(node, 'import.meta');
    case 'Literal':
      if (node.regex) return apply(node, 'RegExp', literal(node, node.regex.pattern));
      return typeof node.value === 'bigint' || node.value instanceof RegExp
        ? opaque(node)
        : literal(node, node.value ?? null);
    case 'TemplateLiteral':
      return apply(
        node,
        'concat',
        ...node.quasis.flatMap((quasi, index) => [
          literal(node, quasi.value.cooked ?? ''),
          ...node.expressions.slice(index, index + 1).map(lower),
        ]),
      );
    case 'TaggedTemplateExpression':
      return {
        kind: 'call',
        start: node.start,
        end: node.end,
        callee: lower(node.tag),
        args: [lower(node.quasi)],
      };
    case 'ArrayExpression':
      return list(node, node.elements.map(of));
    case 'SpreadElement':
      return spread(lower(node.argument));
    case 'ObjectExpression':
      return object(
        node,
        node.properties.map((each) =>
          each.type === 'Property'
            ? { key: keyOf(each.key, each.computed), value: lower(each.value) }
            : { value: lower(each.argument) },
        ),
      );
    case 'MemberExpression':
      return member(node, lower(node.object), keyOf(node.property, node.computed));
    case 'CallExpression':
    case 'NewExpression':
      return call(node);
    case 'UnaryExpression':
      return apply(node, node.operator === '!' ? 'not' : 'opaque', lower(node.argument));
    case 'BinaryExpression':
      return operation(node, node.operator, lower(node.left), lower(node.right));
    case 'LogicalExpression':
      return operation(node, node.operator, lower(node.left), lower(node.right));
    case 'UpdateExpression':
      return assignTo(node.argument as Pattern, opaque(node), false);
    case 'AssignmentExpression':
      return assignTo(
        node.left,
        node.operator === '='
          ? lower(node.right)
          : operation(node, node.operator.slice(0, -1), lower(node.left), lower(node.right)),
        false,
      );
    case 'VariableDeclaration':
      return block(
        node,
        node.declarations.map(({ id, init }) => assignTo(id, of(init), node.kind !== 'var')),
      );
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return assign(
        node.id ?? node,
        node.id?.name ?? 'default',
        node.type === 'ClassDeclaration' ? classOf(node) : functionOf(node),
      );
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return functionOf(node);
    case 'ClassExpression':
      return classOf(node);
    case 'IfStatement':
    case 'ConditionalExpression':
      return branch(node, lower(node.test), lower(node.consequent), of(node.alternate));
    case 'SwitchStatement':
      return switchOf(node);
    case 'ForStatement':
      return block(node, [of(node.init), loop(node, of(node.test), of(node.update), lower(node.body))], true);
    case 'WhileStatement':
    case 'DoWhileStatement':
      return loop(node, lower(node.test), lower(node.body));
    case 'ForOfStatement':
    case 'ForInStatement': {
      const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
      const item = apply(node, node.type === 'ForOfStatement' ? 'each' : 'unseen', lower(node.right));
      return block(node, [loop(node, target ? assignTo(target, item, true) : item, lower(node.body))], true);
    }
    case 'BreakStatement':
    case 'ContinueStatement':
      return jump(node, 'break');
    case 'ReturnStatement':
    case 'ThrowStatement':
      return jump(node, node.type === 'ReturnStatement' ? 'return' : 'throw', of(node.argument));
    case 'TryStatement': {
      const { handler, finalizer } = node;
      const caught = handler?.param ? [assignTo(handler.param, opaque(node), true)] : [];
      const handlers = handler ? [block(handler, [...caught, lower(handler.body)], true)] : [];
      return {
        kind: 'try',
        start: node.start,
        end: node.end,
        body: lower(node.block),
        handlers,
        last: finalizer ? lower(finalizer) : undefined,
      };
    }
    case 'ImportExpression':
      return apply(node, 'require', lower(node.source));
    case 'ImportDeclaration':
    case 'ExportDefaultDeclaration':
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      return lowerModuleDeclaration(node, lower);
    default:
      return opaque(node);
  }
}

/** Functions and imports are in place before the rest runs. */
function inTwoPasses(body: readonly AnyNode[]): [AnyNode[], AnyNode[]] {
  const isHoisted = (node: AnyNode): boolean =>
    node.type === 'ImportDeclaration' ||
    (node.type === 'ExportNamedDeclaration' ? node.declaration : node)?.type === 'FunctionDeclaration';
  return [body.filter(isHoisted), body.filter((node) => !isHoisted(node))];
}

function statements(body: readonly AnyNode[]): Code[] {
  const [first, rest] = inTwoPasses(body);
  return [...first, ...rest].map(lower);
}

function call(node: CallExpression | NewExpression): Code {
  const { callee, start, end } = node;
  const args = node.arguments.map(lower);
  if (
    callee.type === 'MemberExpression' &&
    callee.property.type === 'Identifier' &&
    PROMISE_METHODS.has(callee.property.name)
  )
    return apply(node, callee.property.name, lower(callee.object), ...args);
  return { kind: 'call', start, end, callee: lower(callee), args };
}

function operation(span: Span, operator: string, left: Code, right: Code): Code {
  if (operator === '&&' || operator === '||' || operator === '??')
    return logical(span, operator === '&&' ? 'and' : 'or', left, right);
  if (operator.startsWith('!=')) return apply(span, 'not', apply(span, '==', left, right));
  return apply(
    span,
    operator.startsWith('==') ? '==' : operator === '+' || operator === 'in' ? operator : 'opaque',
    left,
    right,
  );
}

function assignTo(target: Pattern, value: Code, isLocal: boolean): Code {
  const whole = `parts ${target.start}`;
  const part = (key: Code): Code => member(key, named(target, whole), key);
  const parts = (codes: Code[]): Code => block(target, [assign(target, whole, value), ...codes]);
  switch (target.type) {
    case 'Identifier':
      return assign(target, target.name, value, isLocal);
    case 'MemberExpression':
      return {
        kind: 'store',
        start: target.start,
        end: target.end,
        object: lower(target.object),
        key: keyOf(target.property, target.computed),
        value,
      };
    case 'AssignmentPattern':
      return assignTo(target.left, logical(target, 'or', value, lower(target.right)), isLocal);
    case 'RestElement':
      return assignTo(target.argument, apply(target, 'unseen', value), isLocal);
    case 'ObjectPattern':
      return parts(
        target.properties.map((each) =>
          each.type === 'Property'
            ? assignTo(each.value, part(keyOf(each.key, each.computed)), isLocal)
            : assignTo(each, named(target, whole), isLocal),
        ),
      );
    case 'ArrayPattern':
      return parts(
        target.elements.flatMap((each, index) =>
          each ? assignTo(each, part(literal(each, index)), isLocal) : [],
        ),
      );
  }
}

function functionOf(node: FunctionNode): Code {
  const unpacked: Code[] = [];
  const parameters = node.params.map((parameter) => {
    const target =
      parameter.type === 'AssignmentPattern'
        ? parameter.left
        : parameter.type === 'RestElement'
          ? parameter.argument
          : parameter;
    const name = target.type === 'Identifier' ? target.name : `parameter ${target.start}`;
    if (target.type !== 'Identifier') unpacked.push(assignTo(target, named(target, name), true));
    return {
      name,
      isRest: parameter.type === 'RestElement',
      fallback: parameter.type === 'AssignmentPattern' ? lower(parameter.right) : undefined,
    };
  });
  const end = node.generator ? opaque(node) : literal(node, null);
  const body =
    node.body.type === 'BlockStatement' ? [...statements(node.body.body), end] : [lower(node.body)];
  return {
    kind: 'function',
    start: node.start,
    end: node.end,
    parameters,
    body: block(node, [...unpacked, ...body]),
  };
}

function classOf(node: Class): Code {
  const members = node.body.body.flatMap((each) =>
    each.type === 'StaticBlock'
      ? []
      : { key: keyOf(each.key, each.computed), value: optional(each, each.value) },
  );
  return object(node, [...(node.superClass ? [{ value: lower(node.superClass) }] : []), ...members], true);
}

/** An empty case shares the body of the next. */
function switchOf(node: SwitchStatement): Code {
  const subject = `switch ${node.start}`;
  const groups: { tests: Code[]; body: Code; isDefault: boolean }[] = [];
  let [tests, isDefault] = [[] as Code[], false];
  for (const each of node.cases) {
    if (each.test) tests.push(lower(each.test));
    isDefault ||= !each.test;
    if (each.consequent.length === 0) continue;
    groups.push({ tests, body: block(each, statements(each.consequent)), isDefault });
    [tests, isDefault] = [[], false];
  }
  const chain = groups
    .filter((group) => !group.isDefault)
    .reduceRight(
      (no, group) =>
        branch(node, apply(node, 'in', named(node, subject), list(node, group.tests)), group.body, no),
      groups.find((group) => group.isDefault)?.body ?? literal(node, null),
    );
  return {
    kind: 'switch',
    start: node.start,
    end: node.end,
    body: block(node, [assign(node, subject, lower(node.discriminant)), chain], true),
  };
}
