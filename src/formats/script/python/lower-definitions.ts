import { apply, assign, block, literal, named, opaque, type Code, type Parameter } from '../code';
import { child, childrenIn, type Branch } from './tree';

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

/** Lowers strings, functions, classes and imports. */
export abstract class DefinitionLowering {
  /** The names that the present function declares `global` or `nonlocal`. */
  protected outerNames = new Set<string>();

  constructor(protected readonly text: string) {}

  abstract lower(node: Branch): Code;

  protected optional(parent: Branch, node: Branch | undefined): Code {
    return node ? this.lower(node) : literal(parent, null);
  }

  protected textOf(node: Branch | undefined): string {
    return node ? this.text.slice(node.start, node.end) : '';
  }

  protected key(node: Branch): Code {
    return literal(node, this.textOf(node));
  }

  protected string(node: Branch): Code {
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

  protected definition(node: Branch, isMethod = false): Code {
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

  protected function(node: Branch, isMethod = false): Code {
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

  protected imports(node: Branch): Code {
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
