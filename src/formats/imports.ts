import { getLineInfo, parse, type AnyNode, type Program } from 'acorn';
import { attempt } from '../platform/errors';

/** The modules that a script is sure to load as it starts: by `import`, or by a bare `require` at its top level. */
export function modulesLoadedBy(source: string): { name: string; line: number }[] {
  const parseAs = (sourceType: 'commonjs' | 'module'): Program | undefined =>
    attempt(() => parse(source, { ecmaVersion: 'latest', sourceType }));
  const statements = (parseAs('commonjs') ?? parseAs('module'))?.body ?? [];
  // After a branch the script may have left.
  const branch = statements.find(({ type }) => type === 'IfStatement' || type === 'TryStatement');
  return statements
    .filter(({ type, start }) => type === 'ImportDeclaration' || start < (branch?.start ?? Infinity))
    .flatMap((statement) =>
      namesIn(statement).map((name) => ({ name, line: getLineInfo(source, statement.start).line })),
    );
}

function namesIn(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case 'ImportDeclaration':
      return [String(node.source.value)];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ init }) => namesIn(init));
    case 'ExpressionStatement':
      return namesIn(node.expression);
    case 'MemberExpression':
      return namesIn(node.object);
    case 'CallExpression': {
      const [name] = node.arguments;
      const isRequire = node.callee.type === 'Identifier' && node.callee.name === 'require';
      return isRequire && name?.type === 'Literal' ? [String(name.value)] : namesIn(node.callee);
    }
    default:
      return [];
  }
}
