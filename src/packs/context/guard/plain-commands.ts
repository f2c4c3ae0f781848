import { forEachChild, parse, type SyntaxNode } from 'unbash';

const MAX_LENGTH = 10_000;
/** All that leaves a command's words as they are written. */
const PLAIN = new Set([
  'Script',
  'Statement',
  'AndOr',
  'Pipeline',
  'Command',
  'Word',
  'Literal',
  'SingleQuoted',
  'DoubleQuoted',
]);
const HARMLESS_REDIRECT = /^(2>&1|2?> ?\/dev\/null)$/;

/** The words of each command in a line. Nothing, if the shell would do more than run them: expand, assign, redirect. */
export function plainCommands(line: string): string[][] | undefined {
  if (line.length > MAX_LENGTH) return undefined;
  const commands: string[][] = [];
  const isPlain = (node: SyntaxNode): boolean => {
    if (node.type === 'Redirect') return HARMLESS_REDIRECT.test(line.slice(node.pos, node.end));
    // A pattern that starts with a folder cannot turn into an option.
    if (node.type === 'Word' && /^[\w.]+\/[\w./*-]*$/.test(node.text)) return true;
    if (!PLAIN.has(node.type) || (node.type === 'Script' && node.errors?.length)) return false;
    if (node.type === 'Command')
      commands.push([
        node.name?.value ?? '',
        ...node.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text)),
      ]);
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    return children.every(isPlain);
  };
  return isPlain(parse(line)) ? commands : undefined;
}
