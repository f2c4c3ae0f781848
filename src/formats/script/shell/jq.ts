// The part of jq's language that hooks use. Its input is the variable `.`.
import type { Span } from '../../../platform/text';
import {
  apply,
  assign,
  block,
  branch,
  list,
  literal,
  logical,
  member,
  named,
  opaque,
  type Code,
  type ObjectEntry,
} from '../code';

const TOKEN = /\s+|#.*|(\.?[a-z_]\w*|[$@]\w+|\d[\d.]*|\.\.|\?\/\/|\/\/=?|[=!<>|+*/-]=|[^])/iy;
/** From the loosest to the tightest. */
const LEVELS = ['|', ',', '//', '= |= += -= //=', 'or', 'and', '== != < > <= >=', '+ -', '* / %'].map(
  (level) => level.split(' '),
);
const CONSTANTS = new Map(Object.entries({ true: true, false: false, null: null, empty: '' }));
const UNCHANGED = new Set(['tostring', 'tojson', 'values', 'strings', 'objects', '@text', '@json']);
/** These evaluate their arguments on their own input. */
const ON_INPUT = new Set([
  'first',
  'isempty',
  'limit',
  'error',
  'test',
  'contains',
  'startswith',
  'endswith',
]);

class Unsupported extends Error {}

/** Nothing, for a filter that is beyond this reader. */
export function lowerJq(filter: string): Code | undefined {
  const parser = new JqParser(filter);
  try {
    const code = parser.expression();
    return parser.peek() === '' ? code : undefined;
  } catch (error) {
    if (error instanceof Unsupported || error instanceof RangeError) return undefined;
    throw error;
  }
}

class JqParser {
  private position = 0;

  constructor(private readonly text: string) {}

  peek(): string {
    for (;;) {
      TOKEN.lastIndex = this.position;
      const match = TOKEN.exec(this.text);
      if (!match || match[1] !== undefined) return match?.[1] ?? '';
      this.position += match[0].length;
    }
  }

  expression(level = 0): Code {
    const operators = LEVELS[level];
    if (!operators) return this.postfix();
    let left = this.expression(level + 1);
    while (operators.includes(this.peek())) {
      const { token } = this.next();
      left = combine(token, left, this.expression(level + 1));
    }
    return left;
  }

  private next(): Span & { token: string } {
    const token = this.peek();
    this.position += token.length;
    return { token, start: this.position - token.length, end: this.position };
  }

  private takes(token: string): boolean {
    return this.peek() === token && Boolean(this.next());
  }

  private before(token: string, code = this.expression()): Code {
    if (!this.takes(token)) throw new Unsupported();
    return code;
  }

  private postfix(): Code {
    let code = this.term();
    for (let token = this.peek(); /^(\.\w*|\[|\?|as)$/.test(token); token = this.peek()) {
      const span = this.next();
      if (token === 'as') {
        const variable = this.next().token;
        if (!variable.startsWith('$') || !this.takes('|')) throw new Unsupported();
        return block(span, [assign(span, variable, code), this.expression()], true);
      }
      if (token === '[') code = this.index(span, code);
      else if (token.length > 1) code = field(span, code);
      else if (token === '.' && this.peek() === '"') code = member(span, code, this.term());
    }
    return code;
  }

  private index(span: Span, object: Code): Code {
    if (this.takes(']')) return apply(span, 'unseen', object);
    const key = this.peek() === ':' ? undefined : this.expression();
    if (key && this.takes(']')) return member(span, object, key);
    this.before(':', object);
    return this.takes(']') ? opaque(span, object) : opaque(span, object, this.before(']'));
  }

  private term(): Code {
    const span = this.next();
    const { token } = span;
    const input = named(span, '.');
    if (/^\.\w/.test(token)) return field(span, input);
    if (/^\d/.test(token)) return literal(span, Number(token));
    if (token.startsWith('$')) return /^\$(ENV|ARGS|__\w+)$/.test(token) ? opaque(span) : named(span, token);
    if (CONSTANTS.has(token)) return literal(span, CONSTANTS.get(token) ?? null);
    switch (token) {
      case '.':
        return this.text[this.position] === '"' ? member(span, input, this.term()) : input;
      case '"':
        return this.string(span.start);
      case '(':
        return this.before(')');
      case '[':
        return list(span, this.takes(']') ? [] : [this.before(']'), opaque(span)]);
      case '{':
        return this.object(span.start);
      case '-':
        return opaque(span, this.postfix());
      case 'if':
        return this.conditional(span);
      case 'try': {
        const body = this.postfix();
        return this.takes('catch') ? combine(',', body, combine('|', opaque(span), this.postfix())) : body;
      }
      default:
        if (!/^@?\w+$/.test(token) || /^(def|reduce|foreach|label|import|inputs?)$/.test(token))
          throw new Unsupported();
        return token.startsWith('@') && this.peek() === '"'
          ? opaque(span, this.term())
          : this.call(span, input);
    }
  }

  private call(span: Span & { token: string }, input: Code): Code {
    const { token } = span;
    const args: Code[] = [];
    if (this.takes('(')) {
      do args.push(this.expression());
      while (this.takes(';'));
      this.before(')', input);
    }
    const [first = input] = args;
    if (token === 'select') return branch(span, first, input, literal(span, ''));
    if (token === 'has') return opaque(span, member(span, input, first));
    if (token === 'not') return apply(span, 'not', input);
    if (token === 'fromjson') return apply(span, 'fromJson', input);
    if (UNCHANGED.has(token)) return input;
    const rest = opaque(span, ...args);
    return opaque(
      span,
      apply(span, 'unseen', input),
      ON_INPUT.has(token) ? rest : combine('|', opaque(span), rest),
    );
  }

  private conditional(span: Span): Code {
    const [test, yes] = [this.before('then'), this.expression()];
    if (this.takes('elif')) return branch(span, test, yes, this.conditional(span));
    return branch(
      span,
      test,
      yes,
      this.takes('else') ? this.before('end') : this.before('end', named(span, '.')),
    );
  }

  private object(start: number): Code {
    const entries: ObjectEntry[] = [];
    while (!this.takes('}')) {
      const word = /^\$?\w+$/.test(this.peek()) ? this.next() : undefined;
      const key = word ? literal(word, word.token.replace('$', '')) : this.term();
      const short = word?.token.startsWith('$') ? named(word, word.token) : member(key, named(key, '.'), key);
      let value = this.takes(':') ? this.expression(2) : short;
      while (this.takes('|')) value = combine('|', value, this.expression(2));
      entries.push({ key, value });
      if (this.peek() !== '}') this.before(',', value);
    }
    return { kind: 'object', start, end: this.position, entries };
  }

  private string(start: number): Code {
    const parts: Code[] = [];
    let text = '';
    for (
      let character = this.text[this.position++];
      character !== '"';
      character = this.text[this.position++]
    ) {
      if (character === undefined) throw new Unsupported();
      const escaped = character === '\\' ? this.text[this.position++] : undefined;
      if (escaped === '(') {
        parts.push(literal({ start, end: this.position }, text), this.before(')'));
        text = '';
      } else text += escaped === 'n' ? '\n' : (escaped ?? character);
    }
    const last = literal({ start, end: this.position }, text);
    return parts.length > 0 ? apply(last, 'concat', ...parts, last) : last;
  }
}

function field({ start, end, token }: Span & { token: string }, object: Code): Code {
  return member({ start, end }, object, literal({ start: start + 1, end }, token.slice(1)));
}

function combine(operator: string, left: Code, right: Code): Code {
  const span = { start: left.start, end: right.end };
  switch (operator) {
    case '|':
      return block(span, [assign(span, '.', left), right], true);
    case '//':
    case 'or':
      return logical(span, 'or', left, right);
    case 'and':
      return logical(span, 'and', left, right);
    case '==':
    case '+':
      return apply(span, operator, left, right);
    case '!=':
      return apply(span, 'not', apply(span, '==', left, right));
    default:
      // The left side of an assignment is written, not read.
      return /^[|+/-]*=$/.test(operator)
        ? apply(span, 'unseen', named(span, '.'), right)
        : opaque(span, left, right);
  }
}
