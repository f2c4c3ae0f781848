// The parts of a command line that are a file's content.
import type { SyntaxNode } from 'unbash';
import { nodesOf } from '../../formats/shell/command-line';
import { applyEdits, type Edit } from '../../platform/text';

const PRINTS = /^(echo|printf)$/;
const SHELL = /^(\S*\/)?(ba|da|z)?sh$/;
const LEFT_OUT = '...';

/** Without here-documents and the text that it prints into files, also in the code for another shell. */
export function withoutFileContent(command: string): string {
  const all = nodesOf(command).flatMap((node) => editsIn(node, command));
  const isNested = (edit: Edit): boolean =>
    all.some(({ start, end }) => start < edit.start && edit.end <= end);
  return applyEdits(
    command,
    all.filter((edit) => !isNested(edit)),
  );
}

function editsIn(node: SyntaxNode, command: string): Edit[] {
  if (node.type === 'HereDocBody') return [{ start: node.pos, end: node.end, text: '' }];
  if (node.type === 'Pipeline')
    return node.commands.flatMap((each, index) =>
      nameOf(node.commands[index + 1]) === 'tee' && !writesFile(each) ? printedBy(each) : [],
    );
  if (node.type !== 'Command') return [];
  if (writesFile(node) || nameOf(node) === 'tee') return printedBy(node);
  if (!SHELL.test(nameOf(node))) return [];
  return node.args
    .filter(({ pos }) => /['"]/.test(command.charAt(pos)))
    .map(({ pos, end }) => ({
      start: pos + 1,
      end: end - 1,
      text: withoutFileContent(command.slice(pos + 1, end - 1)),
    }));
}

function printedBy(node: SyntaxNode): Edit[] {
  if (node.type !== 'Command') return [];
  const words = PRINTS.test(nameOf(node))
    ? node.args.filter(({ text }) => !/^-[neE]+$/.test(text))
    : node.suffix.flatMap((each) => (each.type === 'HereString' ? (each.target ?? []) : []));
  // What a nested command does is often the very point of a case.
  return words
    .filter(({ text }) => text.startsWith("'") || !/\$\(|`/.test(text))
    .map(({ pos, end }) => ({ start: pos, end, text: LEFT_OUT }));
}

function writesFile(node: SyntaxNode): boolean {
  return (
    node.type === 'Command' &&
    node.suffix.some(
      (each) =>
        each.type === 'Redirect' && /^&?>[>|]?$/.test(each.operator) && each.target?.value !== '/dev/null',
    )
  );
}

function nameOf(node: SyntaxNode | undefined): string {
  return (node?.type === 'Command' && node.name?.value) || '';
}
