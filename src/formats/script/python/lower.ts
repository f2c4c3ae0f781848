import { withTree } from '../../code/parser';
import {
  apply,
  assign,
  block,
  branch,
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
  type Parameter,
} from '../code';
import { laxError, parseError } from './syntax';
import { child, childrenIn, copyOf, type Branch } from './tree';

/** These leave a function as good as it was. */
const PLAIN_DECORATOR =
  /^@(\w+\.)?(staticmethod|classmethod|dataclass|lru_cache|cache|wraps|abstractmethod|override)\b/;
const ESCAPES: Partial<Record<string, string>> = {
  n: '\n',
  t: '\t',
  '\n': '',
  '"': '"',
  "'": "'",
  '\\': '\\',
};

export function lowerPython(text: string): Lowered {
  const parsed = withTree({ grammar: 'python' }, text, (root) => {
    if (root.hasError) return parseError(root);
    const cursor = root.walk();
    const tree = copyOf(cursor);
    cursor.delete();
    return laxError(tree, text) ?? tree;
  });
  return !parsed || 'message' in parsed
    ? { error: parsed }
    : { code: new PythonLowering(text).lower(parsed) };
}

class PythonLowering {
  /** The names that the present function declares `global` or `nonlocal`. */
  private outerNames = new Set<string>();

  constructor(private readonly text: string) {}

  lower(node: Branch): Code {
    const of = (field: string): Code => this.optional(node, child(node, field));
    const all = (): Code[] => node.children.map((each) => this.lower(each));
    const first = (): Code => this.optional(node, node.children[0]);
    switch (node.type) {
      case 'module':
      case 'block':
      case 'else_clause':
      case 'finally_clause':
      case 'expression_statement':
      case 'parenthesized_expression':
      case 'await':
      case 'interpolation':
        return node.children.length === 1 || node.type === 'interpolation' ? first() : block(node, all());
      case 'identifier':
        return named(node, this.textOf(node));
      case 'integer':
        return literal(node, Number(this.textOf(node).replaceAll('_', '')));
      case 'true':
      case 'false':
        return literal(node, node.type === 'true');
      case 'none':
        return literal(node, null);
      case 'string':
        return this.string(node);
      case 'concatenated_string':
        return apply(node, 'concat', ...all());
      case 'attribute':
        return member(node, of('object'), this.key(child(node, 'attribute') ?? node));
      case 'subscript':
        return child(node, 'subscript')?.type === 'slice'
          ? opaque(node, of('value'), of('subscript'))
          : member(node, of('value'), of('subscript'));
      case 'call':
        return this.call(node);
      case 'list':
      case 'tuple':
      case 'set':
      case 'expression_list':
        return list(node, all());
      case 'list_splat':
      case 'dictionary_splat':
        return spread(first());
      case 'dictionary': {
        const entries = node.children.map((each) =>
          each.type === 'pair'
            ? {
                key: this.optional(each, child(each, 'key')),
                value: this.optional(each, child(each, 'value')),
              }
            : { value: this.optional(each, each.children[0]) },
        );
        return { kind: 'object', start: node.start, end: node.end, entries };
      }
      case 'list_comprehension':
      case 'set_comprehension':
      case 'dictionary_comprehension':
      case 'generator_expression':
        return block(
          node,
          [
            ...node.children.slice(1).map((each) => this.lower(each)),
            list(node, [spread(list(node, [of('body')])), spread(opaque(node))]),
          ],
          true,
        );
      case 'for_in_clause':
        return this.assignTo(child(node, 'left'), apply(node, 'each', of('right')));
      case 'not_operator':
        return apply(node, 'not', first());
      case 'boolean_operator':
        return logical(node, child(node, 'operator')?.type === 'or' ? 'or' : 'and', of('left'), of('right'));
      case 'binary_operator':
        return operation(node, child(node, 'operator')?.type, of('left'), of('right'));
      case 'comparison_operator':
        return this.comparison(node);
      case 'conditional_expression': {
        const [yes, test, no] = all();
        return test && yes ? branch(node, test, yes, no) : opaque(node);
      }
      case 'assignment':
        return child(node, 'right') ? this.assignTo(child(node, 'left'), of('right')) : opaque(node);
      case 'augmented_assignment':
        return this.assignTo(
          child(node, 'left'),
          operation(node, child(node, 'operator')?.type.slice(0, -1), of('left'), of('right')),
        );
      case 'named_expression':
        return this.assignTo(child(node, 'name'), of('value'));
      case 'global_statement':
      case 'nonlocal_statement':
        for (const name of node.children) this.outerNames.add(this.textOf(name));
        return opaque(node);
      case 'if_statement':
        return [node, ...childrenIn(node, 'alternative')].reduceRight(
          (no, each) =>
            each.type === 'else_clause'
              ? this.lower(each)
              : branch(
                  each,
                  this.optional(each, child(each, 'condition')),
                  this.optional(each, child(each, 'consequence')),
                  no,
                ),
          literal(node, null),
        );
      case 'match_statement':
        return this.match(node);
      case 'for_statement':
        return block(node, [
          loop(node, this.assignTo(child(node, 'left'), apply(node, 'each', of('right'))), of('body')),
          branch(node, opaque(node), of('alternative')),
        ]);
      case 'while_statement':
        return loop(node, of('condition'), of('body'));
      case 'break_statement':
      case 'continue_statement':
        return jump(node, 'break');
      case 'return_statement':
        return jump(node, 'return', first());
      case 'raise_statement':
        return /^raise SystemExit\b/.test(this.textOf(node)) ? first() : jump(node, 'throw', first());
      case 'try_statement':
        return this.attempt(node);
      case 'with_statement':
        // It may swallow a failure.
        return block(node, [
          first(),
          this.textOf(node.children[0]).includes('suppress')
            ? branch(node, opaque(node), of('body'))
            : of('body'),
        ]);
      case 'as_pattern':
        return this.assignTo(child(node, 'alias')?.children[0], first());
      case 'lambda':
        return this.function(node);
      case 'function_definition':
      case 'class_definition':
      case 'decorated_definition': {
        const name = child(child(node, 'definition') ?? node, 'name') ?? node;
        return assign(name, this.textOf(name), this.definition(node));
      }
      case 'import_statement':
      case 'import_from_statement':
        return this.imports(node);
      case 'type':
      case 'future_import_statement':
        return opaque(node);
      case 'yield':
        return apply(node, 'unseen', ...all());
      default:
        return opaque(node, ...all());
    }
  }

  private optional(parent: Branch, node: Branch | undefined): Code {
    return node ? this.lower(node) : literal(parent, null);
  }

  private textOf(node: Branch | undefined): string {
    return node ? this.text.slice(node.start, node.end) : '';
  }

  private key(node: Branch): Code {
    return literal(node, this.textOf(node));
  }

  private string(node: Branch): Code {
    const prefix = this.textOf(node.children[0]).toLowerCase();
    const parts = node.children.slice(1).map((part) => {
      if (part.type !== 'string_content') return this.lower(part);
      const written = prefix.includes('f') ? this.textOf(part).replace(/([{}])\1/g, '$1') : this.textOf(part);
      return literal(
        node,
        prefix.includes('r')
          ? written
          : written.replace(/\\([^])/g, (escape, character: string) => ESCAPES[character] ?? escape),
      );
    });
    return parts.length === 1 && parts[0]?.kind === 'literal' ? parts[0] : apply(node, 'concat', ...parts);
  }

  private call(node: Branch): Code {
    const given = child(node, 'arguments');
    const all = given?.type === 'argument_list' ? given.children : given ? [given] : [];
    const keywords = all.filter(({ type }) => type === 'keyword_argument');
    return {
      kind: 'call',
      start: node.start,
      end: node.end,
      callee: this.optional(node, child(node, 'function')),
      args: all.filter(({ type }) => type !== 'keyword_argument').map((each) => this.lower(each)),
      named:
        keywords.length > 0
          ? new Map(
              keywords.map((each) => [
                this.textOf(child(each, 'name')),
                this.optional(each, child(each, 'value')),
              ]),
            )
          : undefined,
    };
  }

  private comparison(node: Branch): Code {
    const operands = node.children
      .filter(({ field }) => field !== 'operators')
      .map((each) => this.lower(each));
    const operator = childrenIn(node, 'operators')
      .map(({ type }) => type)
      .join(' ');
    if (operands.length !== 2 || /[<>]/.test(operator)) return opaque(node, ...operands);
    const test = apply(node, operator.endsWith('in') ? 'in' : '==', ...operands);
    return /not|!/.test(operator) ? apply(node, 'not', test) : test;
  }

  private assignTo(target: Branch | undefined, value: Code): Code {
    if (!target) return value;
    const place = /^(identifier|attribute|subscript)$/.test(target.type) ? this.lower(target) : undefined;
    if (place?.kind === 'name') return assign(target, place.name, value, !this.outerNames.has(place.name));
    if (place) return place.kind === 'member' ? { ...place, kind: 'store', value } : value;
    const whole = `items ${target.start}`;
    const isStarred = target.children.some(({ type }) => type.includes('splat'));
    const parts = target.children.map((each, index) =>
      this.assignTo(
        each,
        isStarred ? opaque(each) : apply(each, 'item', named(each, whole), literal(each, index)),
      ),
    );
    return block(target, [assign(target, whole, value), ...parts]);
  }

  private match(node: Branch): Code {
    const subject = `match ${node.start}`;
    const chain = (child(node, 'body')?.children ?? []).reduceRight(
      (no, clause) => {
        const pattern = clause.children[0]?.children[0];
        const options = pattern?.type === 'union_pattern' ? pattern.children : pattern ? [pattern] : [];
        const isPlain =
          options.length > 0 && options.every(({ type }) => type === 'string') && !child(clause, 'guard');
        const test = isPlain
          ? apply(
              clause,
              'in',
              named(clause, subject),
              list(
                clause,
                options.map((each) => this.lower(each)),
              ),
            )
          : pattern
            ? apply(clause, 'unseen', named(clause, subject))
            : literal(clause, true);
        return branch(clause, test, this.optional(clause, child(clause, 'consequence')), no);
      },
      literal(node, null),
    );
    return block(node, [assign(node, subject, this.optional(node, child(node, 'subject'))), chain]);
  }

  private attempt(node: Branch): Code {
    const clauses = (type: string): Branch[] => node.children.filter((each) => each.type.startsWith(type));
    const [last] = clauses('finally');
    const heads = clauses('except').map((clause) =>
      this.text.slice(clause.start, clause.children.at(-1)?.start),
    );
    return {
      kind: 'try',
      start: node.start,
      end: node.end,
      body: block(
        node,
        [child(node, 'body'), ...clauses('else')].map((each) => this.optional(node, each)),
      ),
      handlers: clauses('except').map((clause) => this.lower(clause)),
      last: last && this.lower(last),
      catchesExit:
        heads.some((head) => /^except\s*(:|BaseException)/.test(head)) &&
        !/SystemExit|\braise\b/.test(this.text.slice(clauses('except')[0]?.start, node.end))
          ? true
          : undefined,
    };
  }

  private definition(node: Branch, isMethod = false): Code {
    if (node.type === 'function_definition') return this.function(node, isMethod);
    if (node.type === 'class_definition') return this.class(node);
    const decorators = node.children.filter(
      (each) => each.type === 'decorator' && !PLAIN_DECORATOR.test(this.textOf(each)),
    );
    return decorators.reduceRight(
      (inner, each): Code => ({
        kind: 'call',
        start: each.start,
        end: each.end,
        callee: this.optional(each, each.children[0]),
        args: [inner],
      }),
      this.definition(child(node, 'definition') ?? node, isMethod),
    );
  }

  private function(node: Branch, isMethod = false): Code {
    const parameters = (child(node, 'parameters')?.children ?? [])
      .filter(({ type }) => !type.endsWith('separator'))
      .map((each): Parameter => {
        const value = child(each, 'value');
        const [, stars, name = ''] = /^(\**)([\p{L}\w]*)/u.exec(this.textOf(each)) ?? [];
        return { name, fallback: value && this.lower(value), isRest: stars === '*' };
      });
    const self = isMethod && /^(self|cls)$/.test(parameters[0]?.name ?? '') ? parameters.shift() : undefined;
    const { outerNames } = this;
    this.outerNames = new Set();
    const body = this.optional(node, child(node, 'body'));
    this.outerNames = outerNames;
    const end = /\byield\b/.test(this.textOf(node)) ? opaque(node) : literal(node, null);
    const whole =
      node.type === 'lambda'
        ? body
        : block(node, [...(self ? [assign(node, self.name, named(node, 'this'))] : []), body, end]);
    return { kind: 'function', start: node.start, end: node.end, parameters, body: whole };
  }

  private class(node: Branch): Code {
    const bases = (child(node, 'superclasses')?.children ?? []).map((base) => ({ value: this.lower(base) }));
    const members = (child(node, 'body')?.children ?? []).flatMap((each) => {
      const name = child(child(each, 'definition') ?? each, 'name');
      if (name) return { key: this.key(name), value: this.definition(each, true) };
      const [left, right] = [child(each.children[0], 'left'), child(each.children[0], 'right')];
      return left && right ? { key: this.key(left), value: this.lower(right) } : [];
    });
    return {
      kind: 'object',
      start: node.start,
      end: node.end,
      entries: [...bases, ...members],
      isClass: true,
    };
  }

  private imports(node: Branch): Code {
    const from = child(node, 'module_name');
    const names = childrenIn(node, 'name').map((each) => {
      const [name, alias] = [child(each, 'name') ?? each, child(each, 'alias')];
      const bound = this.textOf(alias ?? name).split('.')[0] ?? '';
      if (from) return assign(each, bound, apply(from, 'importFrom', this.key(from), this.key(name)));
      const module = apply(name, 'import', this.key(name));
      return assign(
        each,
        bound,
        alias || bound === this.textOf(name)
          ? module
          : block(each, [module, apply(name, 'import', literal(name, bound))]),
      );
    });
    return from && names.length === 0 ? apply(from, 'importAll', this.key(from)) : block(node, names);
  }
}

function operation(node: Branch, operator: string | undefined, left: Code, right: Code): Code {
  return apply(
    node,
    operator === '+' || operator === '/' || operator === '%' ? operator : 'opaque',
    left,
    right,
  );
}
