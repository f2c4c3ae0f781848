import type { Node } from '@vscode/tree-sitter-wasm';

export const MAX_COMPLEXITY = 15;

/** A function, with the number of paths through it. */
export interface ComplexFunction {
  readonly line: number;
  readonly complexity: number;
  /** Its name, or that of the symbol around it. */
  readonly symbol?: string;
}

/** Counts each function's branches, as the nodes go by in the order of the text. */
export class Functions {
  private readonly all: { line: number; complexity: number; symbol?: string }[] = [];
  private readonly open: { end: number; counted: { complexity: number } }[] = [];

  get isInside(): boolean {
    return this.open.length > 0;
  }

  get complexFunctions(): ComplexFunction[] {
    return this.all.filter(({ complexity }) => complexity > MAX_COMPLEXITY);
  }

  enter(node: Node, symbol: string | undefined): void {
    const counted = { line: node.startPosition.row + 1, complexity: 1, symbol };
    this.all.push(counted);
    this.open.push({ end: node.endIndex, counted });
  }

  branch(): void {
    const innermost = this.open.at(-1);
    if (innermost) innermost.counted.complexity++;
  }

  moveTo(index: number): void {
    while ((this.open.at(-1)?.end ?? Infinity) <= index) this.open.pop();
  }
}
