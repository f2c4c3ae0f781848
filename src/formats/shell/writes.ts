// The files that a command line plainly writes, moves or deletes. What a program does unasked is not among them.
import { basename, join, resolve } from 'node:path';
import { forEachChild, parse, type Command, type For, type SyntaxNode } from 'unbash';
import type { Shell } from './model';
import { ShellScope } from './scope';

export interface Write {
  /** Absolute. It may hold wildcards. */
  readonly path: string;
  readonly removesFolder: boolean;
}

type Targets = (operands: string[], options: string[], isFolder: (path: string) => boolean) => string[];

const MAX_NESTED_SHELLS = 5;
const MAX_ROUNDS = 1000;
const SHELLS = /^(ba|da|k|z)?sh$/;
/** They start a program that is named further on. */
const WRAPPERS = /^(sudo|doas|env|exec|command|nohup|nice|time|timeout|xargs|busybox)$/;

const all: Targets = (operands) => operands;
const inPlace: Targets = (operands, options) =>
  options.some((option) => /^(-[Eanprsuwlz\d]*i|--in-place)/.test(option)) ? operands : [];
const destinations: Targets = (operands, options, isFolder) => {
  const [target = '', ...sources] = options.includes('-t') ? operands : operands.toReversed();
  return target.endsWith('/') || isFolder(target)
    ? sources.map((source) => join(target, basename(source)))
    : [target];
};
const moved: Targets = (operands, ...rest) => [...operands, ...destinations(operands, ...rest)];

const WRITERS = new Map<string, Targets>([
  ...'rm unlink shred tee sponge touch truncate set-content add-content clear-content out-file remove-item'
    .split(' ')
    .map((name) => [name, all] as const),
  ...['cp', 'install', 'ln', 'rsync', 'copy-item'].map((name) => [name, destinations] as const),
  ...['sed', 'perl'].map((name) => [name, inPlace] as const),
  ...['mv', 'move-item'].map((name) => [name, moved] as const),
  ['dd', (operands) => operands.flatMap((operand) => /^of=(.+)/.exec(operand)?.[1] ?? [])],
  [
    'git',
    ([action = '', ...paths], options) =>
      /^(rm|mv)$/.test(action) && !options.includes('--cached') ? paths : [],
  ],
]);

export function writesIn(line: string, shell: Shell, isFolder: (path: string) => boolean): Write[] {
  const finder = new WriteFinder(isFolder);
  finder.read(line, new ShellScope(shell));
  return finder.writes;
}

/** The operands that a program writes, moves or deletes, where nothing is known of the disk. */
export function writtenBy(program: string, operands: string[], options: string[]): string[] {
  return WRITERS.get(program)?.(operands, options, () => false) ?? [];
}

/** The index of the program's name, past any wrappers and their options. */
export function programIn(names: readonly string[]): number {
  if (!WRAPPERS.test(names[0] ?? '')) return 0;
  return names.findIndex(
    (name, index) =>
      !WRAPPERS.test(name) && !/^[-\d]|=/.test(name) && !/^-[gu]$/.test(names[index - 1] ?? ''),
  );
}

class WriteFinder {
  readonly writes: Write[] = [];
  private depth = 0;
  private rounds = 0;

  constructor(private readonly isFolder: (path: string) => boolean) {}

  read(code: string, scope: ShellScope): void {
    if (this.depth === MAX_NESTED_SHELLS) return;
    this.depth++;
    this.visit(parse(code), scope);
    this.depth--;
  }

  private visit(node: SyntaxNode, outer: ShellScope): void {
    const isSubshell = /^(Subshell|CommandExpansion|ProcessSubstitution)$/.test(node.type);
    const scope = isSubshell ? outer.subshell() : outer;
    if (node.type === 'For') return this.loop(node, scope);
    forEachChild(node, (child) => this.visit(child, scope));
    if (node.type === 'Assignment')
      scope.locals.set(node.name, node.value.type === 'Word' ? scope.expand(node.value, true) : undefined);
    else if (node.type === 'Command') this.command(node, scope);
    else if (node.type === 'Redirect' && node.operator.includes('>') && node.target) {
      const target = scope.expand(node.target) ?? node.target.value;
      if (!(node.operator.endsWith('&') && /^(\d+|-)$/.test(target))) this.add([target], scope);
    }
  }

  private loop({ name, wordlist, body }: For, scope: ShellScope): void {
    const values = wordlist?.map((word) => scope.expand(word)) ?? [];
    for (const word of wordlist ?? []) this.visit(word, scope);
    // Loops within loops would multiply.
    for (const value of values.length > 0 && this.rounds < MAX_ROUNDS ? values : [undefined]) {
      this.rounds++;
      scope.locals.set(name.value, value);
      this.visit(body, scope);
    }
  }

  private command({ name, args, redirects }: Command, scope: ShellScope): void {
    // What is not known stays as it is written, so that `$dir/.env` still ends in `.env`.
    const words = [name, ...args].flatMap((word) =>
      word?.type === 'Word' ? (scope.expand(word) ?? word.value) : [],
    );
    const names = words.map((word) => basename(word).toLowerCase());
    const start = programIn(names);
    const [program = '', rest] = [names[start], words.slice(start + 1)];
    const options = rest.filter((word) => word.startsWith('-'));
    const operands = rest.filter((word) => !word.startsWith('-'));
    if (program === 'cd' || program === 'pushd')
      scope.where = { folder: resolve(scope.where.folder ?? '', operands[0] ?? '.'), drifts: false };
    else if (program === 'eval') this.read(rest.join(' '), scope);
    else if (SHELLS.test(program)) {
      const flag = rest.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
      const piped = redirects.map((each) => (each.type === 'HereDoc' ? each.body.text : ''));
      this.read(flag < 0 ? piped.join('\n') : (rest[flag + 1] ?? ''), scope.subshell());
    } else {
      const removesFolder = program === 'rm' && options.some((each) => /^(-[a-z]*r|--recursive)/i.test(each));
      const isFolder = (path: string): boolean => this.isFolder(resolve(scope.where.folder ?? '', path));
      this.add(WRITERS.get(program)?.(operands, options, isFolder) ?? [], scope, removesFolder);
    }
  }

  private add(paths: readonly string[], { where }: ShellScope, removesFolder = false): void {
    for (const path of paths.filter(Boolean))
      this.writes.push({ path: resolve(where.folder ?? '', path), removesFolder });
  }
}
