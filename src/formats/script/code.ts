// The small form that every language is lowered to. All of it is expressions; a shell command's value is its status.
import type { Span } from '../../platform/text';
import type { SyntaxProblem } from '../tree';

export type Scalar = string | number | boolean | null;

export type Code = Span &
  (
    | { readonly kind: 'literal'; readonly value: Scalar }
    | { readonly kind: 'name'; readonly name: string }
    /** An operator, or something of the language's library. */
    | { readonly kind: 'builtin'; readonly name: string }
    | { readonly kind: 'assign'; readonly name: string; readonly value: Code; readonly isLocal: boolean }
    | { readonly kind: 'member'; readonly object: Code; readonly key: Code }
    | { readonly kind: 'store'; readonly object: Code; readonly key: Code; readonly value: Code }
    | CallCode
    | FunctionCode
    | { readonly kind: 'object'; readonly entries: readonly ObjectEntry[]; readonly isClass?: boolean }
    | { readonly kind: 'list'; readonly items: readonly Code[] }
    /** Among items or arguments: each item of a list. */
    | { readonly kind: 'spread'; readonly list: Code }
    | { readonly kind: 'and' | 'or'; readonly left: Code; readonly right: Code }
    | { readonly kind: 'if'; readonly test: Code; readonly yes: Code; readonly no: Code }
    | { readonly kind: 'block'; readonly body: readonly Code[]; readonly hasScope?: boolean }
    /** The spans in its body count from its own start. */
    | { readonly kind: 'section'; readonly body: Code }
    /** The body runs any number of times; in a `switch`, once. */
    | { readonly kind: 'loop' | 'switch'; readonly body: Code }
    | {
        readonly kind: 'try';
        readonly body: Code;
        readonly handlers: readonly Code[];
        readonly last?: Code;
        readonly catchesExit?: boolean;
      }
    | { readonly kind: 'return' | 'break' | 'throw'; readonly value: Code }
    /** Whether a command succeeds. Its failure ends no script. */
    | { readonly kind: 'succeeds'; readonly body: Code }
    /** A copy of the process. With `captures`, its value is what it prints. */
    | { readonly kind: 'subshell'; readonly body: Code; readonly captures: boolean }
    | {
        readonly kind: 'redirect';
        readonly body?: Code;
        readonly stdin?: Code;
        readonly stdout: Target;
        readonly stderr: Target;
      }
  );

export type CodeOf<Kind> = Code & { readonly kind: Kind };

export interface CallCode {
  readonly kind: 'call';
  readonly callee: Code;
  readonly args: readonly Code[];
  readonly named?: ReadonlyMap<string, Code>;
}

export interface FunctionCode {
  readonly kind: 'function';
  readonly parameters: readonly Parameter[];
  readonly body: Code;
}

export interface Parameter {
  readonly name: string;
  readonly fallback?: Code;
  readonly isRest?: boolean;
}

/** Without a key, all the fields of another object. */
export interface ObjectEntry {
  readonly key?: Code;
  readonly value: Code;
}

/** Where a stream goes: where one of the two went before, to a file, or away. */
export type Target = 'stdout' | 'stderr' | 'file' | 'nowhere';

export type Lowered =
  | { readonly code: Code; readonly error?: undefined }
  | { readonly error?: SyntaxProblem; readonly code?: undefined };

export const literal = ({ start, end }: Span, value: Scalar): Code => ({
  kind: 'literal',
  start,
  end,
  value,
});

export const named = ({ start, end }: Span, name: string): Code => ({ kind: 'name', start, end, name });

export const builtin = ({ start, end }: Span, name: string): Code => ({ kind: 'builtin', start, end, name });

export function apply(span: Span, name: string, ...args: Code[]): Code {
  return { kind: 'call', start: span.start, end: span.end, callee: builtin(span, name), args };
}

/** Some value that comes of these. */
export const opaque = (span: Span, ...parts: Code[]): Code => apply(span, 'opaque', ...parts);

export function assign({ start, end }: Span, name: string, value: Code, isLocal = true): Code {
  return { kind: 'assign', start, end, name, value, isLocal };
}

export function member({ start, end }: Span, object: Code, key: Code): Code {
  return { kind: 'member', start, end, object, key };
}

export function block({ start, end }: Span, body: readonly Code[], hasScope = false): Code {
  return { kind: 'block', start, end, body, hasScope };
}

export function branch(span: Span, test: Code, yes: Code, no = literal(span, null)): Code {
  return { kind: 'if', start: span.start, end: span.end, test, yes, no };
}

export function logical({ start, end }: Span, kind: 'and' | 'or', left: Code, right: Code): Code {
  return { kind, start, end, left, right };
}

export function jump(span: Span, kind: 'return' | 'break' | 'throw', value = literal(span, null)): Code {
  return { kind, start: span.start, end: span.end, value };
}

export function loop(span: Span, ...body: Code[]): Code {
  return { kind: 'loop', start: span.start, end: span.end, body: block(span, body) };
}

export const list = ({ start, end }: Span, items: readonly Code[]): Code => ({
  kind: 'list',
  start,
  end,
  items,
});

export const spread = (items: Code): Code => ({
  kind: 'spread',
  start: items.start,
  end: items.end,
  list: items,
});
