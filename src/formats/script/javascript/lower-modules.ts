import type { AnyNode, ModuleDeclaration } from 'acorn';
import type { Span } from '../../../platform/text';
import { apply, assign, block, literal, member, named, type Code } from '../code';

const exported = (at: Span, key: Code, value: Code): Code => ({
  kind: 'store',
  start: at.start,
  end: at.end,
  object: named(at, 'exports'),
  key,
  value,
});

/** An import or export, as the assignments that CommonJS would make. */
export function lowerModuleDeclaration(node: ModuleDeclaration, lower: (node: AnyNode) => Code): Code {
  const keyOf = (key: AnyNode): Code => (key.type === 'Identifier' ? literal(key, key.name) : lower(key));
  switch (node.type) {
    case 'ImportDeclaration': {
      const module = apply(node.source, 'import', lower(node.source));
      const part = (each: (typeof node.specifiers)[number]): Code =>
        each.type === 'ImportSpecifier'
          ? member(each, module, keyOf(each.imported))
          : each.type === 'ImportDefaultSpecifier'
            ? apply(each, 'default', module)
            : module;
      return node.specifiers.length > 0
        ? block(
            node,
            node.specifiers.map((each) => assign(each, each.local.name, part(each))),
          )
        : module;
    }
    case 'ExportDefaultDeclaration':
      return exported(node, literal(node, 'default'), lower(node.declaration));
    case 'ExportAllDeclaration':
      return apply(
        node.source,
        'Object.assign',
        named(node, 'exports'),
        apply(node.source, 'import', lower(node.source)),
      );
    case 'ExportNamedDeclaration': {
      const { declaration, source } = node;
      const declared =
        declaration?.type === 'VariableDeclaration'
          ? declaration.declarations.map(({ id }) => id)
          : declaration
            ? [declaration.id]
            : [];
      const valueOf = (local: AnyNode): Code =>
        source ? member(local, apply(source, 'import', lower(source)), keyOf(local)) : lower(local);
      return block(node, [
        ...(declaration ? [lower(declaration)] : []),
        ...declared.map((id) => exported(id, keyOf(id), lower(id))),
        ...node.specifiers.map((each) => exported(each, keyOf(each.exported), valueOf(each.local))),
      ]);
    }
  }
}
