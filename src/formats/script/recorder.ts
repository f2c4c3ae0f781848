import type {
  Anchor,
  Branch,
  Check,
  Comparison,
  Search,
  Exit,
  Load,
  LostStatus,
  Print,
  ScriptLanguage,
  ScriptSummary,
  Site,
  SyntaxFault,
  TextUse,
  TranscriptRead,
  Unknown,
} from './summary';
import { isEmpty, isExact, readOf, type Atom, type Value } from './value';

const isSentence = (atom: Atom): boolean => atom.kind === 'literal' && /\S \S/.test(String(atom.value));

type Mark = Readonly<Record<'prints' | 'exits' | 'effects' | 'changes', number>>;

/** Collects what the interpreter meets, and makes the summary of it. */
export class Recorder {
  readonly comparisons: Comparison[] = [];
  readonly anchors: Anchor[] = [];
  readonly transcriptReads: TranscriptRead[] = [];
  readonly languages = new Set<ScriptLanguage>();
  readonly followed = new Set<string>();
  readonly throws: Site[] = [];
  readonly questions: Site[] = [];
  readonly searches: Search[] = [];
  readonly textUses: TextUse[] = [];
  readonly prints: (Print & { branch?: Branch })[] = [];
  readonly checks: Check[] = [];
  readonly loads: Load[] = [];
  readonly syntaxErrors: SyntaxFault[] = [];
  readonly emptyReads: Site[] = [];
  readonly lostStatuses: LostStatus[] = [];
  readonly idleScripts: Site[] = [];
  readonly unknowns: Unknown[] = [];
  /** The fields and variables that the script sets itself, and the variables that have a default. */
  readonly written = new Set<string>();
  readonly defaulted = new Set<string>();
  /** The fields and variables that a condition reads. */
  readonly tested = new Set<string>();
  readsInput = false;
  effects = 0;
  /** How often a variable, a field or a list has been changed. */
  changes = 0;
  private readonly fields = new Map<Site, Map<string, readonly string[]>>();
  private readonly variables = new Map<Site, string>();
  private readonly compared = new Map<string, Set<string>>();
  private readonly alternatives = new Map<string, Set<string>>();
  /** With the number of effects before each. */
  private readonly earlyExits = new Map<{ onlyPrints: boolean }, number>();
  private readonly writtenExits: { readonly atom: Atom; readonly printed: bigint }[] = [];
  private readonly exitBranches = new Map<Site | undefined, Branch>();

  field(path: readonly string[], at: Site): void {
    this.fields.set(
      at,
      (this.fields.get(at) ?? new Map<string, readonly string[]>()).set(path.join('.'), path),
    );
  }

  useAsText(value: Value, at: Site): void {
    for (const atom of value)
      if (atom.kind === 'input' && !atom.isText) this.textUses.push({ path: atom.path, at });
  }

  variable(name: string, at: Site): void {
    this.variables.set(at, name);
  }

  compare(read: string, word: string): void {
    this.compared.set(read, (this.compared.get(read) ?? new Set<string>()).add(word));
  }

  exit(atom: Atom, printed: bigint): void {
    this.writtenExits.push({ atom, printed });
  }

  /** Notes that the fields and variables in one value stand in for each other. */
  link(value: Value): void {
    if (value.length < 2) return;
    // Two texts that each quote a field do not make one field the fallback of the other.
    const reads = new Set<string>();
    for (const atom of value) {
      const read = readOf(atom);
      if (read !== undefined && !isSentence(atom)) reads.add(read);
    }
    if (reads.size < 2) return;
    for (const read of reads) {
      const known = this.alternatives.get(read) ?? new Set();
      for (const other of reads) known.add(other);
      this.alternatives.set(read, known);
    }
  }

  /** A variable whose copy is given another value has a default. */
  replace([before]: Value, value: Value): void {
    const read = before && readOf(before);
    if (!read?.startsWith('$') || value.some((atom) => readOf(atom) === read)) return;
    // An argument that was not given is empty, so anything else has only been made from it.
    if (/^\$\d/.test(read) && before && !isEmpty(before)) return;
    if (!value.every(isEmpty)) this.defaulted.add(read);
  }

  /** How much has been recorded so far. */
  get mark(): Mark {
    const { prints, writtenExits, effects, changes } = this;
    return { prints: prints.length, exits: writtenExits.length, effects, changes };
  }

  /** Puts the prints and exits since `mark` into a branch, unless they are in an inner one. */
  branch(
    mark: Mark,
    { dependsOn, test, isIsolated }: Omit<Branch, 'onlyPrints'>,
    leavesEarly: boolean,
  ): void {
    const branch = {
      dependsOn,
      test,
      onlyPrints: this.effects === mark.effects,
      isIsolated: isIsolated && !leavesEarly && this.changes === mark.changes,
    };
    for (const print of this.prints.slice(mark.prints)) print.branch ??= branch;
    for (const { atom } of this.writtenExits.slice(mark.exits))
      if (atom.kind === 'literal' && atom.at && !this.exitBranches.has(atom.at))
        this.exitBranches.set(atom.at, branch);
    if (leavesEarly) this.earlyExits.set(branch, this.effects);
  }

  printsIn(bits: bigint): Print[] {
    const digits = bits.toString(2);
    const prints: Print[] = [];
    for (let at = digits.indexOf('1'); at >= 0; at = digits.indexOf('1', at + 1))
      prints.push(this.prints[digits.length - 1 - at] as Print);
    return prints.reverse();
  }

  summary(status: Value, printed: bigint): Omit<ScriptSummary, 'scripts'> {
    const others = (read: string): Set<string> =>
      new Set([...(this.alternatives.get(read) ?? [])].filter((other) => other !== read));
    const isWritten = (path: readonly string[]): boolean =>
      path.some((_, index) => this.written.has(path.slice(0, index + 1).join('.')));
    for (const [branch, effects] of this.earlyExits) branch.onlyPrints &&= effects === this.effects;
    const exits = status.map((atom) => this.exitOf(atom, printed));
    const reached = new Set(exits.map(({ at }) => at));
    return {
      searches: this.searches,
      textUses: this.textUses.filter(({ path }) => !isWritten(path)),
      anchors: this.anchors,
      transcriptReads: this.transcriptReads,
      languages: this.languages,
      followed: this.followed,
      throws: this.throws,
      questions: this.questions,
      comparisons: this.comparisons,
      prints: this.prints,
      checks: this.checks,
      loads: this.loads,
      syntaxErrors: this.syntaxErrors,
      emptyReads: this.emptyReads,
      lostStatuses: this.lostStatuses,
      idleScripts: this.idleScripts,
      unknowns: this.unknowns,
      readsInput: this.readsInput,
      hasEffects: this.effects > 0,
      fields: [...this.fields].flatMap(([at, paths]) =>
        [...paths]
          .filter(([, path]) => !isWritten(path))
          .map(([read, path]) => ({ path, at, alternatives: others(read) })),
      ),
      variables: [...this.variables]
        .filter(([, name]) => !this.written.has(`$${name}`))
        .map(([at, name]) => ({
          name,
          at,
          alternatives: others(`$${name}`),
          hasDefault: this.defaulted.has(`$${name}`),
          isTested: this.tested.has(`$${name}`),
          comparedWith: [...(this.compared.get(`$${name}`) ?? [])],
        })),
      exits,
      hiddenExits: this.writtenExits
        .filter(({ atom }) => atom.kind === 'literal' && atom.at && !atom.program && !reached.has(atom.at))
        .map((exit) => this.exitOf(exit.atom, exit.printed)),
    };
  }

  private exitOf(atom: Atom, printed: bigint): Exit {
    const {
      at,
      program,
      isRecovery = false,
      excludes = 0n,
    } = atom.kind === 'literal' || atom.kind === 'unknown' ? atom : {};
    const code = isExact(atom) ? Number(atom.value) : undefined;
    const branch = this.exitBranches.get(at);
    return { code, at, program, isRecovery, branch, prints: this.printsIn(printed & ~excludes) };
  }
}
