import type { ParameterExpansionPart, SyntaxNode, TestExpression, Word, WordPart } from 'unbash';
import type { Span } from '../../../platform/text';
import { apply, assign, block, literal, logical, member, named, opaque, spread, type Code } from '../code';

const ALL_ARGUMENTS = /^"?\$(@|\{@\})"?$|^\$\*$/;

export const spanOf = ({ pos, end }: { pos: number; end: number }): Span => ({ start: pos, end });
export const subshell = (body: Code, captures = false): Code => ({
  kind: 'subshell',
  start: body.start,
  end: body.end,
  body,
  captures,
});

/** Lowers words, expansions and tests. */
export abstract class WordLowering {
  constructor(protected readonly text: string) {}

  abstract statement(node: SyntaxNode): Code;

  protected matches(subject: Code, pattern: Word): Code {
    const isGlob = /[*?[(]/.test(pattern.text.replace(/"[^"]*"|'[^']*'/g, ''));
    return apply(spanOf(pattern), isGlob ? 'glob' : '==', subject, this.word(pattern));
  }

  protected test(node: TestExpression): Code {
    const span = spanOf(node);
    switch (node.type) {
      case 'TestGroup':
        return this.test(node.expression);
      case 'TestNot':
        return node.negations.reduce((operand) => apply(span, 'not', operand), this.test(node.operand));
      case 'TestLogical':
        return node.operands
          .map((each) => this.test(each))
          .reduce((left, right) => logical(span, node.operator === '&&' ? 'and' : 'or', left, right));
      case 'TestUnary':
        return apply(span, 'test', literal(span, node.operator), this.word(node.operand));
      case 'TestBinary': {
        const left = this.word(node.left);
        if (node.operator === '!=') return apply(span, 'not', this.matches(left, node.right));
        if (/^==?$/.test(node.operator)) return this.matches(left, node.right);
        return apply(span, 'test', left, literal(span, node.operator), this.word(node.right));
      }
    }
  }

  /** Every name that it may change becomes unknown. */
  protected arithmetic(node: { pos: number; end: number }): Code {
    const span = spanOf(node);
    const text = this.text.slice(node.pos, node.end);
    const names = /[^=!<>]=(?!=)|\+\+|--/.test(text) ? (text.match(/\b[a-z_]\w*/gi) ?? []) : [];
    return block(span, [...names.map((name) => assign(span, name, opaque(span), false)), opaque(span)]);
  }

  protected argument(word: Word): Code {
    const span = spanOf(word);
    if (ALL_ARGUMENTS.test(word.text)) return spread(named(span, '@'));
    return word.text.includes('[@]') ? spread(opaque(span)) : this.word(word);
  }

  protected word(word: Word): Code {
    const span = spanOf(word);
    const value = word.parts ? this.parts(span, word.parts) : literal(span, word.value);
    return word.text.startsWith('~/') ? apply(span, 'home', value) : value;
  }

  protected parts(span: Span, parts: readonly WordPart[]): Code {
    const codes = parts.map((part) => this.part(part));
    return codes.length === 1 && codes[0] ? codes[0] : apply(span, 'concat', ...codes);
  }

  private part(part: WordPart): Code {
    const span = spanOf(part);
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return literal(span, part.value);
      case 'DoubleQuoted':
      case 'LocaleString':
        return this.parts(span, part.parts);
      case 'SimpleExpansion':
        return parameter(span, part.text.slice(1));
      case 'ParameterExpansion':
        return this.expansion(part);
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        if (/^\$\(\s*<\s*\/dev\/stdin\s*\)$/.test(part.text))
          return subshell(apply(span, 'command', literal(span, 'cat')), true);
        // Between backticks, escapes shift the positions.
        if (!part.script || part.script.source !== undefined) return apply(span, 'command', opaque(span));
        return part.text.startsWith('$(<') ? opaque(span) : subshell(this.statement(part.script), true);
      case 'ArithmeticExpansion':
        return this.arithmetic(part);
      default:
        return opaque(span);
    }
  }

  private expansion(part: ParameterExpansionPart): Code {
    const { operation, prefix, index } = part;
    const span = spanOf(part);
    // No shell has this one. A host may paste the path's separator in its place.
    if (part.text === '${/}') return literal(span, '/');
    const value = parameter(span, part.parameter);
    if (prefix ?? (index && index.text !== '0')) return opaque(span, value);
    if (!operation) return value;
    if (operation.type === 'Remove' && operation.operator === '%' && operation.operand.text === '/*')
      return apply(span, 'dirname', value);
    if (operation.type !== 'Default') return opaque(span, value);
    if (operation.operator.endsWith('+'))
      return opaque(span, logical(span, 'or', value, this.word(operation.operand)));
    if (operation.operator.endsWith('?') || operation.operand.text === '') return value;
    const either = logical(span, 'or', value, this.word(operation.operand));
    return operation.operator.endsWith('=') ? assign(span, part.parameter, either, false) : either;
  }
}

export function parameter(span: Span, name: string): Code {
  const all = named(span, '@');
  if (/^[1-9]\d*$/.test(name)) return member(span, all, literal(span, Number(name) - 1));
  if (name === '#') return member(span, all, literal(span, 'length'));
  return name === '@' || name === '*' ? apply(span, 'joinWords', spread(all)) : named(span, name);
}
