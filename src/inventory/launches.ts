import { basename, resolve } from 'node:path';
import { forEachChild, parse, type Command, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { Variables } from '../base/environment';

/** What is known of the shell that will run a command. */
export interface Shell {
  readonly folder: string;
  readonly variables: Variables;
}

/** One program that a command line starts. */
export interface Launch {
  /** As written, with variables filled in. Unset where only running the command would tell. */
  readonly program?: string;
  /** The absolute path of the script that it runs. */
  readonly script?: string;
}

const INTERPRETERS = /^(node|bun|python[\d.]*|ruby|perl|php|(ba|z|da)?sh)$/;

/** Reads a command line without running any of it. */
export function launchesOf(command: string, shell: Shell): Launch[] {
  const launches: Launch[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command' && node.name) launches.push(launchOf(node, node.name, shell));
    forEachChild(node, visit);
  };
  visit(parse(command));
  return launches;
}

function launchOf({ args: [first] }: Command, name: Word, shell: Shell): Launch {
  const program = expand(name, shell);
  const interpreted = program !== undefined && INTERPRETERS.test(basename(program));
  const script = interpreted
    ? first?.type === 'Word' && expand(first, shell)
    : program?.includes('/') && program;
  return { program, script: script && !script.startsWith('-') ? resolve(shell.folder, script) : undefined };
}

function expand(word: Word | WordPart, shell: Shell): string | undefined {
  switch (word.type) {
    case 'Literal':
    case 'SingleQuoted':
      return word.value;
    case 'SimpleExpansion':
      return shell.variables[word.text.slice(1)];
    case 'ParameterExpansion':
      return word.operation ? undefined : shell.variables[word.parameter];
    case 'Word':
    case 'DoubleQuoted': {
      if (!word.parts) return word.value.startsWith('~') ? undefined : word.value;
      const parts = word.parts.map((part) => expand(part, shell));
      return parts.includes(undefined) ? undefined : parts.join('');
    }
    default:
      return undefined;
  }
}
