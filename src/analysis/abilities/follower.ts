// Follows commands into their scripts, and on into those that they name.
import { isFollowable } from '../../formats/script/process';
import { summarize } from '../../formats/script/summarize';
import type { Load, ScriptSummary, Site } from '../../formats/script/summary';
import type { Shell } from '../../formats/shell/model';
import type { Disk } from '../../platform/disk';
import { singleQuoted, type Source, type Span } from '../../platform/text';
import type { TextFile } from '../../platform/text-file';
import { abilityAt, quoted, unreadableFile, type Ability, type Statement } from './ability';
import { isSecretName, statementsOf, withoutVaguer, type Folders } from './actions';
import { programAt } from './files';
import { scriptsNamedBy } from './named-scripts';
import { hiddenTextIn, pipedDownloadsIn } from './text';

export interface Setting {
  readonly shell: Shell;
  readonly folders: Folders;
}

/** A command, and where it is written. */
export interface Command {
  /** A line for a shell, or a program and its arguments. */
  readonly line: string | readonly (string | undefined)[];
  readonly source: Source;
  /** Where the line, or a part of it, stands in the file. */
  spanOf(part?: Span): Span;
  readonly known?: ReadonlyMap<string, readonly string[]>;
}

const IMPORTS: Statement = { kind: 'unreadable', detail: 'Imports code that Tackle has not read' };
const TOO_LARGE: Statement = {
  kind: 'unreadable',
  detail: 'This runs more code than Tackle follows, so it may do more than is listed.',
};

export class Follower {
  private readonly found: Ability[] = [];
  /** The scripts that have been read as part of some command. */
  private readonly reached = new Set<string>();
  private readonly programs = new Map<string, ScriptSummary[]>();
  /** For each file, the packages that it loads, and where the first is. */
  private readonly packages = new Map<string, { first: Ability; names: Set<string> }>();

  constructor(private readonly disk: Disk) {}

  get abilities(): Ability[] {
    const loads = Array.from(this.packages.values(), ({ first, names }) => ({
      ...first,
      detail: `${first.detail}: ${quoted([...names].sort().join(', '))}.`,
    }));
    return [...this.found, ...loads];
  }

  /** Gives the command's summary, and those of the scripts that it names to a launcher. */
  follow(command: Command, setting: Setting): ScriptSummary[] {
    const { disk } = this;
    const { shell, folders } = setting;
    const summary = summarize(command.line, { disk, shell, known: command.known, tracksActions: true });
    const placed = ({ script, code }: Site, statement: Statement): Ability =>
      abilityAt(
        script ?? command.source,
        script ? code.span.start : command.spanOf(code.span).start,
        statement,
      );
    const note = (at: Site, statement: Statement): void => void this.found.push(placed(at, statement));
    const named = new Set<string>();
    for (const action of withoutVaguer(summary.actions ?? [], folders)) {
      for (const statement of statementsOf(action, folders)) note(action.at, statement);
      if (action.kind !== 'starts') continue;
      const { paths, missing } = scriptsNamedBy(action, disk, folders);
      for (const path of paths) named.add(path);
      if (missing) note(action.at, { kind: 'unreadable', detail: `Runs ${missing}, which is not here.` });
    }
    for (const { name, at } of summary.variables)
      if (isSecretName(name)) note(at, { kind: 'reads-secrets', detail: `Reads the variable ${name}.` });
    for (const { at, language } of summary.syntaxErrors)
      note(at, { kind: 'unreadable', detail: `Tackle cannot parse this as ${language}.` });
    for (const load of summary.loads) this.notePackage(load, placed(load.at, IMPORTS));
    const limits = summary.unknowns.filter(({ kind }) => kind === 'limit');
    for (const { at } of limits) note(at, TOO_LARGE);
    for (const path of summary.scripts) this.readText(path, limits.length + summary.syntaxErrors.length > 0);
    const others = [...named].filter((path) => !summary.scripts.has(path) || !programAt(disk, path)?.runner);
    return [summary, ...new Set(others.flatMap((path) => this.followFile(path, setting)))];
  }

  /** Reads a file as a program of its own, with any arguments. It may be none. */
  followFile(path: string, setting: Setting): ScriptSummary[] {
    const { disk, programs } = this;
    const program = programs.has(path) ? undefined : programAt(disk, path);
    const source = program && disk.read(path);
    if (!source) return programs.get(path) ?? [];
    // It may name itself.
    programs.set(path, []);
    if (!('text' in source)) this.found.push(unreadableFile(path, source.problem));
    else if (program.runner) {
      const line = `${program.runner} ${singleQuoted(path)} "$@"`;
      programs.set(path, this.follow({ line, source, spanOf: () => ({ start: 0, end: 0 }) }, setting));
    } else {
      const problem = isBinary(source)
        ? 'is a compiled program'
        : 'is in a language that Tackle does not follow';
      this.found.push(unreadableFile(path, problem));
      this.readText(path, true);
    }
    return programs.get(path) ?? [];
  }

  /** What cannot be followed is at least searched. */
  private readText(path: string, isUnfollowed: boolean): void {
    const source = this.disk.readText(path);
    if (!source || isBinary(source) || (this.reached.has(path) && !isUnfollowed)) return;
    this.reached.add(path);
    this.found.push(...hiddenTextIn(source));
    if (!isFollowable(source)) this.found.push(unreadableFile(path, 'is minified, or too large to follow'));
    if (isUnfollowed || !isFollowable(source)) this.found.push(...pipedDownloadsIn(source));
  }

  private notePackage({ name, path, language }: Load, first: Ability): void {
    const [top = ''] = language === 'python' ? name.split('.') : [name];
    if (path !== undefined || top === '' || (language === 'python' && PLAIN_MODULES.test(top))) return;
    const entry = this.packages.get(first.file) ?? { first, names: new Set<string>() };
    this.packages.set(first.file, entry);
    entry.names.add(top);
  }
}

/** Of Python's own library, those that the interpreter does not list. */
const PLAIN_MODULES =
  /^(__future__|binascii|builtins|calendar|decimal|email|filecmp|fractions|gc|heapq|importlib|ipaddress|keyword|locale|mimetypes|ntpath|numbers|posixpath|resource|tarfile|termios|token|tokenize|tty|unittest|weakref|zlib)$/;

const isBinary = ({ bytes, bom }: TextFile): boolean => !bom && bytes.includes(0);
