import type { TextFile } from '../../platform/text-file';
import type { Excerpt } from '../shell/excerpt';
import type { Effect } from './actions/effect';

/** Stands in a text for a part that only a run would tell. It is a letter, so code around it still parses. */
export const HOLE = '\ua66e';

/** A stretch of code. */
export interface Site {
  /** Unset for code in the command itself. Its span is then one of the command's text. */
  readonly script?: TextFile;
  readonly code: Excerpt;
}

/** What a command does, with the scripts that it starts and all that they load from the project. */
export interface ScriptSummary {
  /** The paths of all those scripts. */
  readonly scripts: ReadonlySet<string>;
  /** Those whose code has been followed. */
  readonly followed: ReadonlySet<string>;
  /** Those whose interpreter every run starts. */
  readonly languages: ReadonlySet<ScriptLanguage>;
  readonly fields: readonly FieldRead[];
  readonly searches: readonly Search[];
  readonly textUses: readonly TextUse[];
  /** The variables that it reads and does not set. An argument that it was not given counts too, as `1`, `2`, …, and `#` where it counts them and has none. */
  readonly variables: readonly VariableRead[];
  readonly comparisons: readonly Comparison[];
  readonly anchors: readonly Anchor[];
  readonly transcriptReads: readonly TranscriptRead[];
  readonly prints: readonly Print[];
  readonly checks: readonly Check[];
  readonly exits: readonly Exit[];
  /** Written exits whose code never becomes that of the whole command. */
  readonly hiddenExits: readonly Exit[];
  /** The `throw` and `raise` statements that nothing catches. */
  readonly throws: readonly Site[];
  readonly lostStatuses: readonly LostStatus[];
  readonly loads: readonly Load[];
  readonly syntaxErrors: readonly SyntaxFault[];
  /** Where it reads standard input after all of it has been read. */
  readonly emptyReads: readonly Site[];
  /** Where it asks the user something, and takes the event for the answer. */
  readonly questions: readonly Site[];
  /** The first function of each script that defines some and then does nothing. */
  readonly idleScripts: readonly Site[];
  /** Whether its own code does. A program that inherits the input is among the `unknowns`. */
  readonly readsInput: boolean;
  /** Whether it may do more than print and exit: write a file, start a program, send a request. */
  readonly hasEffects: boolean;
  readonly unknowns: readonly Unknown[];
  /** Set where they were asked for. Of a command that is too large, those that were found until then. */
  readonly actions?: readonly Action[];
}

export type Action = Effect & { readonly at: Site };

export interface Read {
  readonly at: Site;
  /** What it falls back to or stands in for: fields as `a.b`, variables as `$NAME`. */
  readonly alternatives: ReadonlySet<string>;
}

export interface FieldRead extends Read {
  /** Keys into the JSON on standard input. `at` is the last of them. */
  readonly path: readonly string[];
}

export interface VariableRead extends Read {
  readonly name: string;
  /** Whether something stands in for it when it is empty. */
  readonly hasDefault: boolean;
  /** Whether a condition reads it. */
  readonly isTested: boolean;
  /** The words that an argument is compared with. */
  readonly comparedWith: readonly string[];
}

/** A field, as it has come, that is parsed as JSON or has a method of strings called on it. */
export interface TextUse {
  readonly path: readonly string[];
  readonly at: Site;
}

/** A key that `grep` or `sed` looks for, at any depth of the input. */
export interface Search {
  readonly key: string;
  readonly at: Site;
}

/** A test that a field, as it has come, passes only if it starts with a certain word. */
export interface Anchor {
  /** Empty for the whole input, as text. */
  readonly path: readonly string[];
  readonly start: string;
  /** Where the pattern is written, and where it is used. */
  readonly at: Site;
  readonly testAt: Site;
}

/** A key that is read at the top of the transcript's records. Without one, the whole file is parsed as one value. */
export interface TranscriptRead {
  readonly key?: string;
  readonly at: Site;
}

/** A run of a linter, a type checker or tests, whose output is not put away in a file. */
export interface Check {
  readonly program: string;
  readonly at: Site;
  /** Where its findings go. They are captured by a pipe or a variable. */
  readonly output: 'stdout' | 'stderr' | 'captured';
  /** Set where it is run to decide on other work, as in `if npm test; then git commit; fi`. */
  readonly isGate?: boolean;
}

/** A condition, with what depends on it. */
export interface Branch {
  /** Whether the condition reads the verdict of a `Check`, the input, only variables and the PATH, or something else. */
  readonly dependsOn: 'check' | 'input' | 'setting' | 'other';
  readonly test: Site;
  /** Whether the rest of the script cannot tell which way it went: it sets no variable, and skips nothing. */
  readonly isIsolated: boolean;
  /** Whether all that it decides is what to print: no work is in it, and it skips none. */
  readonly onlyPrints: boolean;
}

/** A test of whether a field equals a literal, which `at` spells. */
export interface Comparison {
  readonly path: readonly string[];
  readonly literal: string;
  readonly at: Site;
}

export type Stream = 'stdout' | 'stderr' | 'elsewhere';

export interface Print {
  readonly stream: Stream;
  /** In JSON, a `HOLE` outside a string is a value of any type. */
  readonly text: string;
  /** The statement that prints. */
  readonly at: Site;
  /** Where the text, or the object that it spells, is written. */
  readonly textAt: Site;
  /** Set for whatever a program may print that Tackle cannot read. */
  readonly program?: string;
  /** Set where the text holds lines of a program's output, as they were printed. */
  readonly hasRawOutput?: boolean;
  /** Whether it happens only after something has failed. */
  readonly isRecovery: boolean;
  /** The first text that is sure to be on the same stream already. */
  readonly follows?: Print;
  /** The innermost one that it stands in. */
  readonly branch?: Branch;
}

export interface Exit {
  /** Unset where only a run would tell. */
  readonly code?: number;
  /** Where the code is written, or the program that gives it. Unset for one that is neither. */
  readonly at?: Site;
  /** Set where the code is that of a program which Tackle cannot read. */
  readonly program?: string;
  readonly isRecovery: boolean;
  /** The innermost one that it is written in. */
  readonly branch?: Branch;
  /** All that may have been printed on the way, in order. */
  readonly prints: readonly Print[];
}

/** An exit code that is not the one that the script counts on. The summary goes on as if it were. */
export interface LostStatus {
  /** `$?` is 0 after `|| true`, a pipeline, a command such as `local`, or under `set -e`. That also ends a script at the first `((n++))`. */
  readonly cause: 'fallback' | 'pipe' | 'declaration' | 'errexit' | 'increment';
  readonly at: Site;
}

export type ScriptLanguage = 'shell' | 'python' | 'javascript';

export interface Load {
  readonly language: ScriptLanguage;
  /** As written, with variables filled in. */
  readonly name: string;
  readonly at: Site;
  /** The file that it names. Unset for a package. */
  readonly path?: string;
  readonly isFound: boolean;
  /** Whether every run gets here, with nothing to catch a failure. */
  readonly isCertain: boolean;
  /** Whether a failure ends the script. */
  readonly isFatal: boolean;
  /** Set for a script that it starts as a program. */
  readonly isStarted?: boolean;
}

export interface SyntaxFault {
  readonly language: ScriptLanguage;
  readonly message: string;
  readonly at: Site;
  readonly isCertain: boolean;
}

export interface Unknown {
  /**
   * `input`: the whole input goes to something that may read any field.
   * `code`: it runs code that may do anything. `limit`: it is too large to follow, so the summary is empty.
   */
  readonly kind: 'input' | 'code' | 'limit';
  readonly at: Site;
}
