import type { ParameterExpansionPart, Word as ShellWord, WordPart } from 'unbash';
import type { WorkingFolder } from './launch';
import type { Shell } from './model';

const FROM_ROOT = /^"(?:\.\/)?\$\(git rev-parse --show-cdup\)([\w./-]+)"$/;
/** No path is longer, and `a=$a$a` doubles a value each time. */
const MAX_VALUE_LENGTH = 4096;

/** The state of one shell process, as far as it can be known without running anything. */
export class ShellScope {
  constructor(
    private readonly shell: Shell,
    public where: WorkingFolder = { folder: shell.folder, drifts: true, isOnWindows: shell.isOnWindows },
    /** What the command has set. A name without a value holds something unknown. */
    readonly locals = new Map<string, string | undefined>(),
  ) {}

  get isInProject(): boolean {
    return this.where.folder === this.shell.folder;
  }

  subshell(): ShellScope {
    return new ShellScope(this.shell, this.where, new Map(this.locals));
  }

  /** The value of a word, or nothing where only running the command would tell. */
  expand(word: ShellWord, quoted = false): string | undefined {
    const belowRoot = FROM_ROOT.exec(word.text)?.[1];
    // Outside a repository git prints nothing, and the path starts where the command does.
    const root = belowRoot && this.isInProject && (this.shell.repository?.() ?? this.where.folder);
    if (root) return `${root}/${belowRoot}`;
    const value = word.parts ? this.join(word.parts, quoted) : word.value;
    if (!word.text.startsWith('~')) return value;
    const home = /^~(\/|$)/.test(word.text) ? this.variable('HOME') : undefined;
    return home === undefined || value === undefined ? undefined : home + value.slice(1);
  }

  private join(parts: readonly WordPart[], quoted: boolean): string | undefined {
    const values = parts.map((part) => this.part(part, quoted));
    const value = values.includes(undefined) ? undefined : values.join('');
    return value !== undefined && value.length <= MAX_VALUE_LENGTH ? value : undefined;
  }

  private part(part: WordPart, quoted: boolean): string | undefined {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
        return part.value;
      case 'DoubleQuoted':
        return this.join(part.parts, true);
      case 'SimpleExpansion':
        return this.variable(part.text.slice(1), quoted);
      case 'ParameterExpansion':
        return this.parameter(part, quoted);
      case 'CommandExpansion':
        return this.output(part.text);
      default:
        return undefined;
    }
  }

  private parameter(part: ParameterExpansionPart, quoted: boolean): string | undefined {
    const { parameter, operation, prefix, index } = part;
    if (prefix ?? index) return undefined;
    // No shell has `${/}`, but a program may fill it in first.
    if (parameter === '') return this.variable(part.text.slice(2, -1));
    const value = this.variable(parameter, quoted);
    if (!operation) return value;
    if (operation.type !== 'Default' || operation.operator.endsWith('+')) return undefined;
    const isUnset = value === undefined && !this.locals.has(parameter) && parameter in this.shell.variables;
    if (isUnset && !operation.operator.endsWith('?')) return this.expand(operation.operand, quoted);
    return value === '' ? undefined : value;
  }

  private variable(name: string, quoted = true): string | undefined {
    if (name === 'PWD') return this.where.folder;
    if (!this.locals.has(name))
      return Object.hasOwn(this.shell.variables, name) ? this.shell.variables[name] : undefined;
    const value = this.locals.get(name);
    // Such a value is several words, or none.
    return quoted || /^\S+$/.test(value ?? '') ? value : undefined;
  }

  private output(substitution: string): string | undefined {
    const command = /^(?:\$\(|`)([^]*).$/.exec(substitution)?.[1]?.trim();
    if (command === 'pwd') return this.where.folder;
    const asksForRoot = /^git rev-parse --show-toplevel( 2> ?\/dev\/null)?( \|\| [^;&|]+)?$/.test(
      command ?? '',
    );
    if (!asksForRoot || !this.isInProject) return undefined;
    return this.shell.repository?.() ?? (command?.endsWith('|| pwd') ? this.where.folder : undefined);
  }
}
