import type * as vscode from 'vscode';

const DOUBLE_CLICK_MS = 500;
/** A wait of its own, so that a click which was queued behind a slow command still gets in. */
const DELIVERY_MS = 100;

/**
 * Makes a double click on a button count once. The editor reports two plain clicks, so the trees hold still
 * after the first: the second then lands on the same row, and is known for a repeat.
 */
export class Clicks implements vscode.Disposable {
  private last?: { readonly command: string; readonly target: object };
  private timer?: NodeJS.Timeout;
  private readonly held = new Set<() => void>();

  /** Notes a click on a row or a lens, and says whether to act on it. */
  accept(command: string, target: object): boolean {
    const isRepeat = this.last?.command === command && this.last.target === target;
    this.last = { command, target };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = setTimeout(() => this.release(), DELIVERY_MS);
    }, DOUBLE_CLICK_MS);
    return !isRepeat;
  }

  /** The same event, put off for as long as a second click may follow. */
  delay(event: vscode.Event<void>): vscode.Event<void> {
    return (listener, self?: unknown) => {
      const fire = (): void => void listener.call(self);
      return event(() => (this.last ? this.held.add(fire) : fire()));
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private release(): void {
    this.last = undefined;
    for (const fire of this.held) fire();
    this.held.clear();
  }
}
