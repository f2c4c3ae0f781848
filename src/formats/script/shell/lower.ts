import {
  parse,
  type AndOr,
  type Assignment,
  type Case,
  type Command,
  type If,
  type Pipeline,
  type Redirection,
  type Statement,
  type SyntaxNode,
  type Word,
} from 'unbash';
import type { Span } from '../../../platform/text';
import { shellSyntax } from '../../shell/syntax';
import {
  apply,
  assign,
  block,
  branch,
  jump,
  literal,
  logical,
  loop,
  named,
  opaque,
  spread,
  type Code,
  type Lowered,
  type Target,
} from '../code';
import { inSections } from '../sections';
import type { LostStatus } from '../summary';
import { parameter, spanOf, subshell, WordLowering } from './lower-words';

const DECLARING = new Set(['local', 'declare', 'typeset', 'export', 'readonly']);

const ALWAYS_SUCCEEDS = /^(true|:|echo|printf|head|tail|tee)$/;
const READS_STATUS = /^((local )?\w+=|if (\[\[?|\(\(|test) )"?\$\?/;

const succeeds = (body: Code): Code => ({ kind: 'succeeds', start: body.start, end: body.end, body });
const settled = (command: Code): Code => apply(command, 'settle', command);

/** A script that takes all its arguments as things to work on expects a first one. */
function expectedArgument(word: Word): Code[] {
  return /^"?\$[@*]"?$/.test(word.text) ? [parameter(spanOf(word), '1')] : [];
}

function causeOfZero(node: SyntaxNode, hasPipefail: boolean): LostStatus['cause'] | undefined {
  const nameOf = (each?: SyntaxNode): string => (each?.type === 'Command' ? (each.name?.value ?? '') : '');
  if (node.type === 'Command') return DECLARING.has(nameOf(node)) ? 'declaration' : 'errexit';
  if (node.type !== 'Pipeline' && node.type !== 'AndOr') return undefined;
  const succeedsLast = ALWAYS_SUCCEEDS.test(nameOf(node.commands.at(-1)));
  if (node.type === 'Pipeline') return succeedsLast && !hasPipefail ? 'pipe' : 'errexit';
  return succeedsLast && node.operators.at(-1) === '||' ? 'fallback' : undefined;
}

const FUNCTION_START = /^(?=(?:function )?[\w-]+ ?\(\) ?\{)/m;
/** The shell lets a here-document end with the text, and reports nothing. */
const OPEN_DOCUMENT = /(?<!<)<<-?[ \t]*\\?['"]?([a-z_]\w*)\b(?![^]*?^\t*\1$)/im;

export function lowerShell(text: string): Lowered {
  const hasPipefail = text.includes('pipefail');
  const sections = inSections(text, FUNCTION_START, `shell ${hasPipefail}`, (section) => {
    const { code } = lowerWhole(section, hasPipefail);
    return code && !OPEN_DOCUMENT.test(section) ? [code] : undefined;
  });
  return sections ? { code: block({ start: 0, end: text.length }, sections) } : lowerWhole(text, hasPipefail);
}

function lowerWhole(text: string, hasPipefail: boolean): Lowered {
  const script = parse(text);
  const { error } = shellSyntax(text, script);
  return error ? { error } : { code: new ShellLowering(text, hasPipefail).statement(script) };
}

class ShellLowering extends WordLowering {
  constructor(
    text: string,
    private readonly hasPipefail: boolean,
  ) {
    super(text);
  }

  statement(node: SyntaxNode): Code {
    const span = spanOf(node);
    switch (node.type) {
      case 'Script':
      case 'CompoundList':
        return block(span, [
          ...(node.commands.length > 0 ? [] : [literal(span, 0)]),
          ...node.commands.flatMap((each, index) => [
            ...this.statusRead(node.commands[index - 1], each),
            this.statement(each),
          ]),
        ]);
      case 'Statement': {
        const command = this.statement(node.command);
        return node.background ? block(span, [subshell(command), apply(span, 'status')]) : command;
      }
      case 'Command':
        return settled(this.redirected(span, node.redirects, this.command(node)));
      case 'Redirected':
        return this.redirected(span, node.redirects, this.statement(node.command));
      case 'Pipeline':
        return this.pipeline(node);
      case 'AndOr':
        return this.andOr(node);
      case 'If':
        return this.conditional(node);
      case 'Case':
        return this.cases(node);
      case 'While': {
        const test = succeeds(this.statement(node.clause));
        const goesOn = node.kind === 'while' ? test : apply(span, 'not', test);
        return loop(span, branch(span, goesOn, this.statement(node.body), jump(span, 'break')));
      }
      case 'For':
      case 'Select': {
        const words = node.wordlist?.map((word) => this.argument(word)) ?? [spread(named(span, '@'))];
        const isOverFiles = /^(f|file\w*|path)$/i.test(node.name.value);
        return block(span, [
          ...(isOverFiles ? (node.wordlist ?? []).flatMap(expectedArgument) : []),
          loop(
            span,
            assign(span, node.name.value, apply(span, 'words', ...words), false),
            this.statement(node.body),
          ),
        ]);
      }
      case 'ArithmeticFor':
        return block(span, [
          this.arithmetic({ pos: node.pos, end: node.body.pos }),
          loop(span, this.statement(node.body)),
        ]);
      case 'ArithmeticCommand': {
        const counter = /^\(\(\s*(\w+)\+\+\s*\)\)$/.exec(this.text.slice(span.start, span.end))?.[1];
        const truth = apply(span, 'truth', this.arithmetic(node));
        return counter ? block(span, [apply(span, 'increment', named(span, counter)), truth]) : truth;
      }
      case 'TestCommand':
        return settled(apply(span, 'truth', this.test(node.expression)));
      case 'Function': {
        const body = this.statement(node.body);
        const definition: Code = {
          kind: 'function',
          ...span,
          parameters: [{ name: '@', isRest: true }],
          body,
        };
        return block(span, [
          assign(spanOf(node.name), `${node.name.value}()`, definition, false),
          literal(span, 0),
        ]);
      }
      case 'Subshell':
        return settled(subshell(this.statement(node.body)));
      case 'BraceGroup':
        return this.statement(node.body);
      default:
        return apply(span, 'command', opaque(span));
    }
  }

  /** Where a statement starts by reading `$?`, the shell is told what may have made that 0. */
  private statusRead(before: Statement | undefined, { pos, end }: Statement): Code[] {
    const [read] = (before && READS_STATUS.exec(this.text.slice(pos, end))) ?? [];
    if (!before || !read) return [];
    const cause = causeOfZero(before.command, this.hasPipefail);
    const at = { start: pos + read.length - 2, end: pos + read.length };
    return cause ? [apply(spanOf(before), 'statusRead', literal(at, cause))] : [];
  }

  private command(node: Command): Code {
    const span = spanOf(node);
    const prefix = node.prefix.filter((part) => part.type === 'Assignment');
    if (!node.name) {
      const assignments = prefix.map((each) => this.assignment(each, false));
      // Its status is that of its last substitution, or else 0.
      const substitutes = /\$\((?!\()|`/.test(this.text.slice(span.start, span.end));
      return block(span, [...assignments, substitutes ? named(span, '?') : apply(span, 'status')]);
    }
    const name = node.name.value;
    const [first] = node.args;
    if (DECLARING.has(name)) return this.declaration(node, name !== 'export' && name !== 'readonly');
    if (name === 'break' || name === 'continue') return jump(span, 'break');
    if (name === 'return')
      return jump(span, 'return', first?.type === 'Word' ? this.word(first) : named(span, '?'));
    if (name === 'let') return apply(span, 'truth', this.arithmetic(node));
    const words = [node.name, ...node.args].map((word) =>
      word.type === 'Word' ? this.argument(word) : opaque(spanOf(word)),
    );
    const call = apply(span, 'command', ...words);
    if (prefix.length === 0) return call;
    return block(span, [...prefix.map((each) => this.assignment(each, true)), call], true);
  }

  private declaration(node: Command, isLocal: boolean): Code {
    const span = spanOf(node);
    const isPlain = !node.args.some(({ text }) => /^-\w*[aAniul]/.test(text));
    const assignments = node.args.flatMap((arg) => {
      if (arg.type === 'Assignment')
        return [
          this.assignment(arg, isLocal),
          ...(isPlain ? [] : [assign(span, arg.name, opaque(span), isLocal)]),
        ];
      return isLocal && /^\w+$/.test(arg.text)
        ? [assign(span, arg.text, isPlain ? literal(span, '') : opaque(span))]
        : [];
    });
    return block(span, [...assignments, literal(span, 0)]);
  }

  private assignment({ name, value, append, index, ...node }: Assignment, isLocal: boolean): Code {
    const span = spanOf({ pos: node.pos, end: node.end });
    if (value.type === 'ArrayValue')
      return assign(span, name, opaque(span, ...value.elements.map((word) => this.word(word))), isLocal);
    const word = expectedArgument(value).reduce((all, first) => block(span, [first, all]), this.word(value));
    const given = index ? opaque(span, word) : word;
    return assign(span, name, append ? apply(span, 'concat', named(span, name), given) : given, isLocal);
  }

  private redirected(span: Span, redirects: readonly Redirection[], command: Code): Code {
    if (redirects.length === 0) return command;
    const targets: Record<number, Target> = { 1: 'stdout', 2: 'stderr' };
    const paths: Code[] = [];
    let stdin: Code | undefined;
    for (const redirect of redirects) {
      const descriptor =
        redirect.descriptor?.type === 'FileDescriptor' ? redirect.descriptor.value : undefined;
      const word = redirect.type === 'HereDoc' ? undefined : redirect.target;
      const value = word?.value ?? '';
      if (redirect.type === 'HereDoc') {
        const { body } = redirect;
        stdin = body.parts ? this.parts(spanOf(body), body.parts) : literal(spanOf(body), body.text);
      } else if (redirect.operator.startsWith('<')) {
        if (!word || descriptor || value === '/dev/stdin') continue;
        stdin =
          redirect.type === 'HereString' || value.startsWith('<(')
            ? this.word(word)
            : opaque(span, apply(spanOf(word), 'reads', this.word(word)));
      } else {
        const copied =
          redirect.operator === '>&' ? Number(value) : { '/dev/stdout': 1, '/dev/stderr': 2 }[value];
        const target = copied ? (targets[copied] ?? 'file') : value === '/dev/null' ? 'nowhere' : 'file';
        for (const each of redirect.operator.startsWith('&') ? [1, 2] : [descriptor ?? 1])
          targets[each] = target;
        if (word && target === 'file') paths.push(apply(spanOf(word), 'writes', this.word(word)));
      }
    }
    const isForShell = this.text.slice(span.start, redirects[0]?.pos).trim() === 'exec';
    const { 1: stdout = 'stdout', 2: stderr = 'stderr' } = targets;
    return block(span, [
      ...paths,
      { kind: 'redirect', ...span, body: isForShell ? undefined : command, stdin, stdout, stderr },
    ]);
  }

  private pipeline(node: Pipeline): Code {
    const span = spanOf(node);
    const piped = node.commands
      .map((command) => this.statement(command))
      .reduce((before, command): Code => {
        const reader: Code = {
          kind: 'redirect',
          ...span,
          body: subshell(command),
          stdin: named(span, '|'),
          stdout: 'stdout',
          stderr: 'stderr',
        };
        const feed = assign(span, '|', subshell(before, true));
        return block(
          span,
          [feed, this.hasPipefail ? apply(span, 'pipefail', named(span, '?'), reader) : reader],
          true,
        );
      });
    const isNegated = node.prefixes.some(({ type }) => type === 'Negation');
    return isNegated ? apply(span, 'truth', apply(span, 'not', succeeds(piped))) : settled(piped);
  }

  private andOr({ commands, operators, ...node }: AndOr): Code {
    const span = spanOf({ pos: node.pos, end: node.end });
    return commands
      .map((command) => this.statement(command))
      .reduce((left, right, index) =>
        operators[index - 1] === '&&'
          ? branch(span, succeeds(left), right, apply(span, 'failure'))
          : branch(span, succeeds(left), apply(span, 'status'), right),
      );
  }

  private conditional(node: If): Code {
    return [node, ...node.elif].reduceRight(
      (no, each) =>
        branch(spanOf(each), succeeds(this.statement(each.clause)), this.statement(each.then), no),
      node.else ? this.statement(node.else) : apply(spanOf(node), 'status'),
    );
  }

  private cases(node: Case): Code {
    const span = spanOf(node);
    const subject = named(span, `case ${node.pos}`);
    const chain = node.items.reduceRight(
      (no, { pattern, body }) => {
        const tests = pattern.map((word) =>
          word.text === '*' ? literal(span, true) : this.matches(subject, word),
        );
        return branch(
          span,
          tests.reduce((left, right) => logical(span, 'or', left, right)),
          this.statement(body),
          no,
        );
      },
      literal(span, 0),
    );
    return block(span, [assign(span, `case ${node.pos}`, this.word(node.word)), chain]);
  }
}
