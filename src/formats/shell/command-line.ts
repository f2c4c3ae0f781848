// A command line as permission rules see it.
import { forEachChild, parse, type SyntaxNode } from 'unbash';

export interface SimpleCommand {
  /** As it is written, with the variables that it sets. */
  readonly text: string;
  /** The program and its arguments, without quotes. */
  readonly words: readonly string[];
  readonly setsVariables: boolean;
}

export interface CommandLine {
  /** Nested ones too. */
  readonly commands: readonly SimpleCommand[];
  /** Whether it is only literal words, joined by `&&`, `||`, `;` and `|`. */
  readonly isPlain: boolean;
  /** The variables and nested commands, as they are written. */
  readonly expansions: readonly string[];
  /** The files to or from which it redirects. */
  readonly redirections: readonly string[];
}

const PLAIN = /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|SingleQuoted|DoubleQuoted)$/;

export function readCommandLine(line: string): CommandLine {
  const nodes = nodesOf(line);
  return {
    commands: nodes.flatMap((node) =>
      node.type === 'Command' && node.name
        ? {
            text: [...node.prefix.filter(({ type }) => type === 'Assignment'), node.name, ...node.args]
              .map((word) => ('text' in word ? word.text : ''))
              .join(' '),
            words: [node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text)),
            setsVariables: node.prefix.some(({ type }) => type === 'Assignment'),
          }
        : [],
    ),
    isPlain: nodes.every((node) => PLAIN.test(node.type) && !(node.type === 'Statement' && node.background)),
    expansions: nodes.flatMap((node) => (node.type.endsWith('Expansion') && 'text' in node ? node.text : [])),
    redirections: nodes.flatMap((node) =>
      node.type === 'Redirect' && !node.operator.endsWith('&') ? (node.target?.value ?? []) : [],
    ),
  };
}

export function nodesOf(line: string): SyntaxNode[] {
  const nodes: SyntaxNode[] = [parse(line)];
  for (const node of nodes) forEachChild(node, (child) => void nodes.push(child));
  return nodes;
}
