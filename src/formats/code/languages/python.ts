import type { Node } from '@vscode/tree-sitter-wasm';
import { words } from '../../../platform/words';
import {
  binding,
  childrenOf,
  field,
  type Binding,
  type Definer,
  type Language,
  type SymbolKind,
} from '../language';

const FROM_IMPORT = /^[ \t]*from (\S+) import (\((?:#.*|[^)]){0,5000}|(?:\\\n|.){1,5000})/gm;

const isPublic = (name: string): boolean => !name.startsWith('_') || name === '__init__';

function definer(kind: SymbolKind): Definer {
  return (node, { name }) => {
    const first = field(node, 'body')?.firstNamedChild;
    const hasDocstring = first?.type === 'expression_statement' && first.firstNamedChild?.type === 'string';
    return { kind, name, isPublic: isPublic(name), hasDocstring };
  };
}

const constant: Definer = (node, { parent, inFunction }) => {
  const name = parent || inFunction ? '' : (field(node, 'left')?.text ?? '');
  return /^[A-Z]\w*$/.test(name)
    ? { kind: 'value', name, isPublic: true, body: field(node, 'right') }
    : undefined;
};

function exportsOf(root: Node): Map<string, string> | undefined {
  const names = childrenOf(root)
    .filter(
      (statement) =>
        statement.type === 'expression_statement' && /^__all__\b(?!\.remove)/.test(statement.text),
    )
    .flatMap((statement) => statement.descendantsOfType('string_content'))
    .map((name) => name?.text ?? '');
  return names.length > 0 ? new Map(names.map((name) => [name, name])) : undefined;
}

/** A module's variables, such as `app`, and what it imports with a star. */
function bindingsOf(root: Node): Binding[] {
  return statementsIn(root).flatMap((statement) => {
    if (statement.lastNamedChild?.type === 'wildcard_import') {
      const from = field(statement, 'module_name')?.text ?? '';
      return binding('all', statement, `* from ${from}`, from);
    }
    const left = statement.type === 'expression_statement' && field(statement.firstNamedChild, 'left');
    return (left ? [left, ...(left.type.includes('pattern') ? childrenOf(left) : [])] : [])
      .filter(({ type, text }) => type === 'identifier' && !/^__\w+__$/.test(text))
      .map((name) => binding('member', name, name.text));
  });
}

/** Those that run as the module loads, under an `if` or a `try` too. */
function statementsIn(node: Node): Node[] {
  return childrenOf(node).flatMap((child) =>
    /^(?:(?:if|try)_statement|\w+_clause|block)$/.test(child.type) ? statementsIn(child) : child,
  );
}

/** The words of each item, such as `json as j`. */
function itemsIn(list: string): string[][] {
  return list
    .replace(/[#;].*/g, '')
    .split(',')
    .map((item) => item.match(/[\p{L}\p{N}_.]+/gu) ?? []);
}

function namesIn(list: string): string[] {
  return itemsIn(list).flatMap((item) => item.slice(0, 1));
}

export const python: Language = {
  grammar: 'python',
  definitions: {
    function_definition: definer('function'),
    class_definition: definer('class'),
    assignment: constant,
  },
  functions: words('function_definition lambda'),
  branches: words(
    'if_statement elif_clause for_statement while_statement except_clause case_clause conditional_expression for_in_clause if_clause boolean_operator',
  ),
  imports: [
    { pattern: /^[ \t]*import ((?:\\\n|.){1,5000})/gm, names: ([, list = '']) => namesIn(list) },
    {
      // Each name may be a module of that package.
      pattern: FROM_IMPORT,
      names: ([, from = '', list = '']) =>
        list.startsWith('*')
          ? [from]
          : namesIn(list).map((name) => `${from}${from.endsWith('.') ? '' : '.'}${name}`),
    },
  ],
  exports: exportsOf,
  bindings: bindingsOf,
};

/** An `__init__.py` without `__all__` also exports what it takes from its package's own modules. */
export function pythonPackage(name: string): Language {
  const isOwn = (from: string): boolean => /^\.(?!\.)/.test(from) || `.${from}`.includes(`.${name}.`);
  const names = ([line, from = '', list = '']: RegExpExecArray): string[] =>
    line.startsWith('from') && isOwn(from)
      ? itemsIn(list)
          .flatMap((item) => item.slice(-1))
          .filter(isPublic)
      : [];
  const imported = (statement: Node): Binding[] =>
    [...statement.text.matchAll(FROM_IMPORT)]
      .flatMap(names)
      .map((each) => binding('member', statement, each));
  return {
    ...python,
    reExports: [{ pattern: FROM_IMPORT, names }],
    // With `__all__` too, it is the import that provides the name.
    bindings: (root) => [
      ...bindingsOf(root),
      ...statementsIn(root)
        .filter(({ type }) => type === 'import_from_statement')
        .flatMap(imported),
    ],
  };
}
