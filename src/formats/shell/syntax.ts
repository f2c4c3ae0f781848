import { forEachChild, parse, type ParsedScript, type SyntaxNode } from 'unbash';
import type { Span } from '../../platform/text';
import type { SyntaxProblem } from '../tree';

export interface Bashism extends Span {
  readonly name: string;
  /** Whether a POSIX shell cannot even parse it, and so exits with 2. */
  readonly fatal: boolean;
}

export interface ShellSyntax {
  readonly error?: SyntaxProblem;
  /** The first thing that bash understands and a POSIX shell does not. */
  readonly bashism?: Bashism;
}

export function shellSyntax(code: string, script = parse(code)): ShellSyntax {
  const end = endOfCode(script);
  let error: SyntaxProblem | undefined;
  let bashism: Bashism | undefined;
  const visit = (node: SyntaxNode): void => {
    // The shell parses what stands between backticks only when it gets there, and goes on if that fails.
    if (node.pos > end || (node.type === 'CommandExpansion' && node.text.startsWith('`'))) return;
    const [first] = (node.type === 'Script' && node.errors) || [];
    if (first && first.pos <= end && !first.message.includes('depth'))
      error ??= { start: Math.min(first.pos, code.length - 1), end: code.length, message: first.message };
    const found = bashismOf(node);
    bashism ??= found && { ...found, start: node.pos, end: node.end };
    forEachChild(node, visit);
  };
  visit(script);
  return { error, bashism };
}

/** A shell reads no further than a line that ends it, so data or another language may follow. */
function endOfCode({ commands, end }: ParsedScript): number {
  const last = commands.find(
    ({ command }, index) =>
      index < commands.length - 1 &&
      command.type === 'Command' &&
      (command.name?.value === 'exit' || (command.name?.value === 'exec' && command.args.length > 0)),
  );
  return last?.end ?? end;
}

function bashismOf(node: SyntaxNode): Omit<Bashism, keyof Span> | undefined {
  switch (node.type) {
    case 'TestCommand':
      return { name: '[[ ]]', fatal: false };
    case 'HereString':
      return { name: '<<<', fatal: true };
    case 'ProcessSubstitution':
      return { name: `${node.operator}( )`, fatal: true };
    case 'ArrayValue':
      return { name: 'arrays', fatal: true };
    case 'Redirect':
      return node.operator.startsWith('&>') ? { name: node.operator, fatal: false } : undefined;
    case 'Command':
      return node.name?.value === 'source' ? { name: 'source', fatal: false } : undefined;
    case 'ParameterExpansion':
      return ['Replace', 'Slice', 'CaseModification'].includes(node.operation?.type ?? '')
        ? { name: node.text, fatal: true }
        : undefined;
    default:
      return undefined;
  }
}
