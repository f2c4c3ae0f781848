import { getLineInfo, parse, tokTypes, type Program, type Token } from 'acorn';
import { compileFunction } from 'node:vm';
import { attempt, messageOf } from '../platform/errors';

export interface CodeProblem {
  readonly message: string;
  readonly line: number;
}

const COMMON_JS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname'];

/** Why Node could not load this CommonJS source, if it could not. The source is compiled, never run. */
export function commonJsSyntaxError(source: string): CodeProblem | undefined {
  try {
    compileFunction(source, COMMON_JS_NAMES, { filename: 'script' });
    return undefined;
  } catch (error) {
    // The user's Node may know syntax that the one running Tackle does not.
    if (attempt(() => parse(source, { ecmaVersion: 'latest', sourceType: 'commonjs' })) && !redeclares(error))
      return undefined;
    const line = /^script:(\d+)/.exec((error as Error).stack ?? '')?.[1];
    return { message: messageOf(error), line: Number(line ?? 1) };
  }
}

/** Why Node could not load this source as an ES module, if it could not. */
export function moduleSyntaxError(source: string): CodeProblem | undefined {
  try {
    parseModule(source);
    return undefined;
  } catch (error) {
    // The parser runs out of stack long before Node does.
    if (messageOf(error).startsWith('Not enough stack')) return undefined;
    const { loc } = error as { loc?: { line: number } };
    return { message: messageOf(error).replace(/ \(\d+:\d+\)$/, ''), line: loc?.line ?? 1 };
  }
}

/** A name that only CommonJS has, which this ES module is sure to use as it loads. */
export function commonJsNameIn(source: string): { name: string; line: number } | undefined {
  const tokens: Token[] = [];
  const statements = attempt(() => parseModule(source, tokens))?.body ?? [];
  const textOf = (token: Token | undefined): string => (token ? source.slice(token.start, token.end) : '');
  const uses = tokens.flatMap((token, index) => {
    const name = textOf(token);
    if (token.type !== tokTypes.name || !COMMON_JS_NAMES.includes(name)) return [];
    const [before, after] = [textOf(tokens[index - 1]), textOf(tokens[index + 1])];
    if (before === '.' && textOf(tokens[index - 2]) !== 'globalThis') return [];
    const isRead = !['function', 'typeof', '.'].includes(before) && ['(', '.', ',', ')', '+'].includes(after);
    return [{ name, token, isRead: isRead && !['{', 'import', 'let', 'var'].includes(before) }];
  });
  const mayBeOwn = new Set(uses.filter(({ isRead }) => !isRead).map(({ name }) => name));
  const first = uses.find(({ name }) => !mayBeOwn.has(name));
  const statement = first && statements.find(({ end }) => end > first.token.start);
  if (!first || !statement || !['VariableDeclaration', 'ExpressionStatement'].includes(statement.type))
    return undefined;
  const mayNotRun = /=>|function|[?&|]|\)\s*\{/.test(source.slice(statement.start, first.token.start));
  return mayNotRun ? undefined : { name: first.name, line: getLineInfo(source, first.token.start).line };
}

function parseModule(source: string, onToken?: Token[]): Program {
  return parse(source, { ecmaVersion: 'latest', sourceType: 'module', onToken });
}

function redeclares(error: unknown): boolean {
  return messageOf(error).endsWith('has already been declared');
}
