import type { Comparison, Exit, Load, Print, ScriptSummary, Site, SyntaxFault, Unknown } from './summary';
import { isExact, readOf, type Atom, type Value } from './value';

/** Collects what the interpreter meets, and makes the summary of it. */
export class Recorder {
  readonly comparisons: Comparison[] = [];
  readonly prints: Print[] = [];
  readonly loads: Load[] = [];
  readonly syntaxErrors: SyntaxFault[] = [];
  readonly emptyReads: Site[] = [];
  readonly idleScripts: Site[] = [];
  readonly unknowns: Unknown[] = [];
  /** The fields and variables that the script sets itself, and the variables that have a default. */
  readonly written = new Set<string>();
  readonly defaulted = new Set<string>();
  readsInput = false;
  hasEffects = false;
  private readonly fields = new Map<Site, Map<string, readonly string[]>>();
  private readonly variables = new Map<Site, string>();
  private readonly alternatives = new Map<string, Set<string>>();
  private readonly writtenExits: { readonly atom: Atom; readonly printed: bigint }[] = [];

  field(path: readonly string[], at: Site): void {
    this.fields.set(
      at,
      (this.fields.get(at) ?? new Map<string, readonly string[]>()).set(path.join('.'), path),
    );
  }

  variable(name: string, at: Site): void {
    this.variables.set(at, name);
  }

  exit(atom: Atom, printed: bigint): void {
    this.writtenExits.push({ atom, printed });
  }

  /** Notes that the fields and variables in one value stand in for each other. */
  link(value: Value): void {
    if (value.length < 2) return;
    const reads = new Set(value.flatMap((atom) => readOf(atom) ?? []));
    if (reads.size < 2) return;
    const group = new Set([...reads].flatMap((read) => [read, ...(this.alternatives.get(read) ?? [])]));
    for (const read of group) this.alternatives.set(read, group);
  }

  printsIn(bits: bigint): Print[] {
    const digits = bits.toString(2);
    return this.prints.filter((_, index) => digits[digits.length - 1 - index] === '1');
  }

  summary(status: Value, printed: bigint): Omit<ScriptSummary, 'scripts'> {
    const others = (read: string): Set<string> =>
      new Set([...(this.alternatives.get(read) ?? [])].filter((other) => other !== read));
    const isWritten = (path: readonly string[]): boolean =>
      path.some((_, index) => this.written.has(path.slice(0, index + 1).join('.')));
    const exits = status.map((atom) => this.exitOf(atom, printed));
    const reached = new Set(exits.map(({ at }) => at));
    const {
      comparisons,
      prints,
      loads,
      syntaxErrors,
      emptyReads,
      idleScripts,
      unknowns,
      readsInput,
      hasEffects,
    } = this;
    return {
      ...{
        comparisons,
        prints,
        loads,
        syntaxErrors,
        emptyReads,
        idleScripts,
        unknowns,
        readsInput,
        hasEffects,
      },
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
    return { code, at, program, isRecovery, prints: this.printsIn(printed & ~excludes) };
  }
}
