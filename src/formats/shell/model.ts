import type { Variables } from '../../platform/environment';
import type { Span } from '../../platform/text';
import type { Excerpt } from './excerpt';
import type { ShellSyntax } from './syntax';

/** What is known of the shell that will run a command. */
export interface Shell {
  readonly folder: string;
  /** A name that is listed without a value is known to be unset. */
  readonly variables: Variables;
  /** Finds the root of the git repository around `folder`. */
  readonly repository?: () => string | undefined;
  readonly isOnWindows?: boolean;
  /** Whether a command that names no shell is run by PowerShell. */
  readonly isPowerShell?: boolean;
}

export interface Word {
  readonly source: Excerpt;
  /** With variables filled in. Unset where only running the command would tell. */
  readonly value?: string;
  readonly variables: readonly VariableUse[];
}

/** A path that a launch needs. */
export interface NamedFile {
  readonly role: 'program' | 'script' | 'folder';
  readonly word: Word;
  /** Absolute. */
  readonly path: string;
  /** Whether it is found from whatever folder the command happens to start in. */
  readonly drifts: boolean;
}

export type InterpretedLanguage = 'node' | 'sh' | 'bash';

export interface Interpreter {
  /** Set where Tackle can check the code. */
  readonly language?: InterpretedLanguage;
  readonly exitIfMissing: number;
}

/** How a launch stands within its command line. */
export interface LaunchConditions {
  /**
   * `checked`: something earlier looks for files or programs, or may create them.
   * `optional`: it runs only on a condition, or the command has a fallback for its failure.
   */
  readonly guard?: 'checked' | 'optional';
  /** Whether its failure becomes the exit code of the whole command. */
  readonly decidesExit: boolean;
  /** Whether its output goes to a file, a pipe or a variable. */
  readonly captured: boolean;
  /** Whether its program is looked for in the PATH that the command was given. */
  readonly usesPath: boolean;
}

/** One program that a command line starts. */
export interface Launch extends LaunchConditions {
  /** As written, with variables filled in. Unset where only running the command would tell. */
  readonly program?: string;
  readonly name: Word;
  readonly args: readonly Word[];
  readonly files: readonly NamedFile[];
  /** The absolute path of the script that it runs. */
  readonly script?: string;
  /** Where the script is named in the file. */
  readonly scriptSpan?: Span;
  /** Unset for a script that is started by itself. */
  readonly interpreter?: Interpreter;
  /** The code that follows `-c` or `-e`. */
  readonly inline?: Word;
}

/** A use of a variable that the command does not set itself. */
export interface VariableUse {
  readonly name: string;
  readonly source: Excerpt;
  /** Whether a space in its value would split a word in two. */
  readonly splits: boolean;
  /** Whether it stands between quotes: double ones, or those around the code for another shell. */
  readonly isQuoted?: boolean;
  readonly hasFallback: boolean;
}

export interface ParsedCommand {
  /** Its spans are offsets into the command. */
  readonly syntax: ShellSyntax;
  readonly launches: readonly Launch[];
  readonly variables: readonly VariableUse[];
}
