import { mayBeExitCode, union, type Cell, type Value } from './value';

const MAX_STEPS = 400_000;

export class TooLarge extends Error {}

/** A point where paths meet again: the end of an `if`, a loop, a function or a process. */
export interface Junction {
  readonly mark: number;
  readonly paths: Path[];
  /** Set where only these cells outlast it. */
  readonly keeps?: readonly Cell[];
}

interface Path {
  readonly value: Value;
  readonly cells: ReadonlyMap<Cell, Value>;
  readonly printed: bigint;
  readonly surelyPrinted: bigint;
}

/**
 * The state along one path through a program. Alternatives run one after the other, each undone before the next,
 * and are merged where they meet. So the time grows with the code, not with the number of paths.
 */
export class Flow {
  /** False once this path has jumped away. */
  isLive = true;
  /** One bit for each print that may have happened, and for each that must have. */
  printed = 0n;
  surelyPrinted = 0n;
  /** Each change on this path: the cell, and at the same index what it held before. */
  private readonly changed: Cell[] = [];
  private readonly before: Value[] = [];
  private steps = 0;

  constructor(private readonly onMerge: (value: Value) => void) {}

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw new TooLarge();
  }

  set(cell: Cell, value: Value): void {
    if (!this.isLive) return;
    this.changed.push(cell);
    this.before.push(cell.value);
    cell.value = value;
  }

  /** The path may go to `junction` from here, and may also go on. */
  fork(junction: Junction, value: Value): void {
    if (!this.isLive) return;
    const { keeps, mark } = junction;
    const cells = new Map<Cell, Value>();
    for (const cell of keeps ?? this.changed.slice(mark)) cells.set(cell, cell.value);
    this.spend((keeps?.length ?? this.changed.length - mark) / 4);
    junction.paths.push({ value, cells, printed: this.printed, surelyPrinted: this.surelyPrinted });
  }

  jump(junction: Junction, value: Value): void {
    this.fork(junction, value);
    this.isLive = false;
  }

  /** Runs each alternative from the present state, and goes on from all that they may lead to. */
  meet(alternatives: readonly ((junction: Junction) => Value)[], keeps?: readonly Cell[]): Value {
    if (!this.isLive) return [];
    const junction: Junction = { mark: this.changed.length, paths: [], keeps };
    const { printed, surelyPrinted } = this;
    for (const run of alternatives) {
      const value = run(junction);
      if (alternatives.length === 1 && junction.paths.length === 0 && !keeps) return value;
      this.fork(junction, value);
      while (this.changed.length > junction.mark)
        (this.changed.pop() as Cell).value = this.before.pop() as Value;
      this.isLive = true;
      this.printed = printed;
      this.surelyPrinted = surelyPrinted;
    }
    return this.merge(junction.paths);
  }

  private merge(paths: readonly Path[]): Value {
    this.isLive = paths.length > 0;
    if (!this.isLive) return [];
    this.printed = paths.reduce((all, path) => all | path.printed, 0n);
    this.surelyPrinted = paths.reduce((all, path) => all & path.surelyPrinted, -1n);
    const merged = (valueOn: (path: Path) => Value): Value => {
      const values = paths.map((path) =>
        path.printed === this.printed
          ? valueOn(path)
          : excluding(valueOn(path), this.printed & ~path.printed),
      );
      this.spend(values.reduce((sum, { length }) => sum + length, 0) / 4);
      const value = union(values);
      this.onMerge(value);
      return value;
    };
    const changed = new Set<Cell>();
    for (const { cells } of paths) for (const cell of cells.keys()) changed.add(cell);
    for (const cell of changed)
      this.set(
        cell,
        merged(({ cells }) => cells.get(cell) ?? cell.value),
      );
    return merged(({ value }) => value);
  }
}

/** Keeps an exit code tied to what was printed on its own path, as in `sys.exit(main())`. */
function excluding(value: Value, prints: bigint): Value {
  if (prints === 0n || !value.some(mayBeExitCode)) return value;
  return value.map((atom) =>
    mayBeExitCode(atom) ? { ...atom, excludes: (atom.excludes ?? 0n) | prints } : atom,
  );
}
