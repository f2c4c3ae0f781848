import {
  forEachChild,
  parse,
  type AndOr,
  type Command,
  type Redirection,
  type SyntaxNode,
  type Word as ShellWord,
} from 'unbash';
import type { Excerpt } from './excerpt';
import { launchesOfWords } from './launch';
import type { Launch, ParsedCommand, Shell, VariableUse, Word } from './model';
import { BUILTINS, CHECKS, CONDITIONS, FILE_TEST, SOURCING } from './programs';
import { ShellScope } from './scope';
import { shellSyntax } from './syntax';

const MAX_NESTED_SHELLS = 5;
/** A loop that goes up until it finds a file, and so ends in the project from wherever in it it starts. */
const CLIMB = /^(until \[|while \[ !) -[defx] [^]*\bcd (-P )?\.\.[\s;]/;

/** What holds for a node because of where it stands. */
interface Context {
  readonly source: Excerpt;
  readonly scope: ShellScope;
  readonly nestedShells: number;
  readonly decidesExit: boolean;
  /** It may not run at all. */
  readonly conditional?: boolean;
  /** It stands before a `||`, or is the test of an `if`. */
  readonly mayFail?: boolean;
  readonly captured?: boolean;
  readonly splits?: boolean;
  readonly isQuoted?: boolean;
}

/** Follows a command line from left to right, as a shell would, and runs none of it. */
export function readLine(source: Excerpt, shell: Shell): ParsedCommand {
  const reader = new Reader();
  const script = parse(source.text);
  reader.visit(script, { source, scope: new ShellScope(shell), nestedShells: 0, decidesExit: true });
  return { launches: reader.launches, variables: reader.variables, syntax: shellSyntax(source.text, script) };
}

class Reader {
  readonly launches: Launch[] = [];
  readonly variables: VariableUse[] = [];
  private readonly functions = new Set<string>();
  private hasChecked = false;
  private mayHaveExited = false;
  private mayHaveNewPath = false;

  visit(node: SyntaxNode, context: Context): void {
    const { scope } = context;
    switch (node.type) {
      case 'Script':
        // Between backticks, escapes shift the positions.
        if (node.source !== undefined) return;
        return this.sequence(node.commands, {
          ...context,
          splits: false,
          isQuoted: context.nestedShells > 0,
        });
      case 'CompoundList':
        return this.sequence(node.commands, context);
      case 'Statement':
        return this.visit(node.command, node.background ? { ...context, decidesExit: false } : context);
      case 'AndOr':
        return this.andOr(node, context);
      case 'Pipeline':
        return node.commands.forEach((command, index) => {
          const feedsNext = index < node.commands.length - 1;
          const inner = feedsNext ? { ...context, captured: true, decidesExit: false } : context;
          this.visit(command, { ...inner, scope: scope.subshell() });
        });
      case 'Command':
        return this.command(node, context);
      case 'Redirected':
        return this.children(node, { ...context, captured: context.captured || capture(node.redirects) });
      case 'Subshell':
        return this.children(node, { ...context, scope: scope.subshell() });
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.children(node, {
          ...context,
          scope: scope.subshell(),
          captured: true,
          decidesExit: false,
        });
      case 'If':
      case 'While': {
        const { folder } = scope.where;
        this.visit(node.clause, { ...context, mayFail: true, decidesExit: false });
        this.children(node, { ...context, conditional: true }, node.clause);
        if (CLIMB.test(context.source.text.slice(node.pos, node.end)))
          scope.where = { ...scope.where, folder, drifts: false };
        return;
      }
      case 'Function':
        this.functions.add(node.name.value);
        return this.children(node, { ...context, conditional: true, decidesExit: false });
      case 'Case':
        return this.children(node, { ...context, conditional: true });
      case 'For':
        scope.locals.set(node.name.value, undefined);
        return this.children(node, { ...context, decidesExit: false });
      case 'TestUnary':
        this.hasChecked ||= FILE_TEST.test(node.operator);
        return this.children(node, context);
      case 'Assignment': {
        this.children(node, { ...context, splits: false });
        const isKnown = !context.conditional && !node.append;
        const value = isKnown && node.value.type === 'Word' ? scope.expand(node.value, true) : undefined;
        this.mayHaveNewPath ||= node.name === 'PATH';
        return void scope.locals.set(node.name, value);
      }
      case 'DoubleQuoted':
        return this.children(node, { ...context, splits: false, isQuoted: true });
      case 'SimpleExpansion':
        return this.use(node.text.slice(1), node, false, context);
      case 'ParameterExpansion':
        this.use(node.parameter, node, node.operation?.type === 'Default', context);
        return this.children(node, { ...context, conditional: true, splits: false });
      default:
        return this.children(node, context);
    }
  }

  private children(node: SyntaxNode, context: Context, except?: SyntaxNode): void {
    forEachChild(node, (child) => {
      if (child !== except) this.visit(child, context);
    });
  }

  private sequence(statements: readonly SyntaxNode[], context: Context): void {
    statements.forEach((statement, index) => {
      this.visit(statement, index < statements.length - 1 ? { ...context, decidesExit: false } : context);
    });
  }

  private andOr({ commands, operators }: AndOr, context: Context): void {
    const lastOr = operators.lastIndexOf('||');
    let { conditional } = context;
    commands.forEach((command, index) => {
      const fallback = index <= lastOr && { mayFail: true, decidesExit: false };
      this.visit(command, { ...context, ...fallback, conditional });
      conditional ||=
        operators[index] === '||' ||
        command.type === 'TestCommand' ||
        CONDITIONS.has(this.launches.at(-1)?.program ?? '');
    });
  }

  private command(node: Command, context: Context): void {
    const { scope } = context;
    // Assignments before a program hold for that program alone.
    const own = node.name && node.prefix.length > 0 ? scope.subshell() : scope;
    for (const part of node.prefix) this.visit(part, { ...context, scope: own });
    const written = [node.name, ...node.args].filter((word): word is ShellWord => word?.type === 'Word');
    const words = written.map((word) => this.word(word, { ...context, splits: node.name?.value !== 'echo' }));
    for (const part of node.suffix) if (part.type !== 'Word') this.visit(part, context);
    const program = words[0]?.value ?? '';
    const captured = context.captured === true || capture(node.redirects);
    const isOptional = context.conditional || context.mayFail || this.mayHaveExited;
    const launches = launchesOfWords(words, scope.where, {
      guard: this.hasChecked ? 'checked' : isOptional ? 'optional' : undefined,
      decidesExit: context.decidesExit,
      captured,
      usesPath: !this.mayHaveNewPath && !this.functions.has(program),
    });
    for (const launch of launches) {
      this.launches.push(BUILTINS.has(launch.program ?? '') ? { ...launch, usesPath: false } : launch);
      this.follow(launch, context);
      const code = written[words.findIndex((word) => word === launch.inline)];
      if (code) this.nestedShell(launch, code, { ...context, captured, scope: own.subshell() });
    }
    this.hasChecked ||= node.redirects.some(writesScript);
  }

  private word(word: ShellWord, context: Context): Word {
    const earlier = this.variables.length;
    const value = context.scope.expand(word);
    this.visit(word, context);
    return {
      source: context.source.slice(word.pos, word.end),
      value,
      variables: this.variables.slice(earlier),
    };
  }

  /** Notes what a launch changes for those after it. */
  private follow({ program = '', args, files }: Launch, { scope, conditional }: Context): void {
    const values = args.map(({ value }) => value ?? '');
    this.hasChecked ||=
      CHECKS.has(program) ||
      (program === 'command' && /^-[vV]$/.test(values[0] ?? '')) ||
      (['[', 'test'].includes(program) && values.some((value) => FILE_TEST.test(value)));
    // The project's folder is there, so `cd` to it never gets to its `|| exit`.
    const isFormality = this.launches.at(-2)?.program === 'cd' && scope.isInProject;
    this.mayHaveExited ||= program === 'exit' && !isFormality;
    this.mayHaveNewPath ||= SOURCING.has(program) || program === 'eval';
    if (['cd', 'pushd', 'popd'].includes(program))
      scope.where = { ...scope.where, folder: conditional ? undefined : files[0]?.path, drifts: false };
    if (['read', 'unset'].includes(program)) for (const name of values) scope.locals.set(name, undefined);
  }

  private nestedShell({ interpreter, inline }: Launch, code: ShellWord, context: Context): void {
    const isShell = interpreter?.language === 'sh' || interpreter?.language === 'bash';
    // The outer shell fills in a variable even between what will be single quotes to the inner one.
    const isAmbiguous = !code.text.startsWith("'") && code.value.includes("'") && code.value.includes('$');
    if (!inline || !isShell || isAmbiguous || context.nestedShells === MAX_NESTED_SHELLS) return;
    const source = inline.source.unquoted(code.value);
    this.visit(parse(source.text), { ...context, source, nestedShells: context.nestedShells + 1 });
  }

  private use(name: string, { pos, end }: SyntaxNode, hasFallback: boolean, context: Context): void {
    if (context.scope.locals.has(name)) return;
    const source = context.source.slice(pos, end);
    this.variables.push({
      name,
      source,
      splits: context.splits ?? false,
      isQuoted: context.isQuoted,
      hasFallback,
    });
  }
}

/** Whether these redirections take the standard output away. */
function capture(redirects: readonly Redirection[]): boolean {
  return redirects.some(
    ({ operator, descriptor }) =>
      /^&?>/.test(operator) &&
      (!descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1)),
  );
}

function writesScript(redirect: Redirection): boolean {
  return redirect.operator === '>' && /\.(sh|[cm]?js|py)$/.test(redirect.target?.value ?? '');
}
