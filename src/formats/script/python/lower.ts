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
} from '../code';
import { inSections } from '../sections';
import { DefinitionLowering } from './lower-definitions';
import { laxError, parseError } from './syntax';
import { child, childrenIn, copyOf, type Branch } from './tree';

const STATEMENT_START = /^(?=def |class |@|if |for )(?<!^@.*\n)/m;
/** At each line of a comment, the grammar looks ahead to its end. A line that may close a string is no part of one. */
const LONG_COMMENT = /^[ \t]*#(?!.*("""|''')).*(\n\s*#(?!.*("""|''')).*){20,}/gm;

export function lowerPython(text: string): Lowered {
  const sections = inSections(text, STATEMENT_START, 'python', (section) => {
    const { code } = lowerWhole(section);
    return code && [code];
  });
  return sections ? { code: block({ start: 0, end: text.length }, sections) } : lowerWhole(text);
}

function lowerWhole(text: string): Lowered {
  const parsed = withTree({ grammar: 'python', distraction: LONG_COMMENT, isEdited: true }, text, (root) => {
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

class PythonLowering extends DefinitionLowering {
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
      case 'subscript': {
        const index = child(node, 'subscript');
        if (index?.type !== 'slice') return member(node, of('value'), of('subscript'));
        const [, from] = /^(\d+):$/.exec(this.textOf(index)) ?? [];
        if (!from) return opaque(node, of('value'), of('subscript'));
        const callee = member(node, of('value'), literal(index, 'slice'));
        return {
          kind: 'call',
          start: node.start,
          end: node.end,
          callee,
          args: [literal(index, Number(from))],
        };
      }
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
}

function operation(node: Branch, operator: string | undefined, left: Code, right: Code): Code {
  return apply(
    node,
    operator === '+' || operator === '/' || operator === '%' ? operator : 'opaque',
    left,
    right,
  );
}
