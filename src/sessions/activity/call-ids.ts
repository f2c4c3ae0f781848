import { isDeepStrictEqual } from 'node:util';
import type { LoggedCall } from './entry';

/** More than any host runs at once. Starts before these were blocked, and looking through them all would be slow. */
const MAX_UNPAIRED = 100;

/** Gives ids to the calls of a host that has none. Its hooks are synchronous, so the order of the lines tells. */
export class CallIds {
  private unpaired: { readonly id: string; readonly call: LoggedCall }[] = [];
  private given = 0;

  ofStart(call: LoggedCall): string {
    const id = this.next();
    if (this.unpaired.push({ id, call }) > MAX_UNPAIRED) this.unpaired.shift();
    return id;
  }

  /** The latest start that fits, since an earlier one may be of a call that was blocked. */
  ofEnd({ tool, files, summary }: LoggedCall): string {
    const ofTool = this.unpaired.filter(({ call }) => call.tool === tool);
    // A command's outline changes if the command makes or deletes a file that it names.
    const start =
      ofTool.findLast(({ call }) => call.summary === summary && isDeepStrictEqual(call.files, files)) ??
      ofTool.findLast(({ call }) => isDeepStrictEqual(call.files, files));
    this.unpaired = this.unpaired.filter((each) => each !== start);
    return start?.id ?? this.next();
  }

  endTurn(): void {
    this.unpaired = [];
  }

  private next(): string {
    return `call-${++this.given}`;
  }
}
