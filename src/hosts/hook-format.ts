import type { Member, Tree, TreePath } from '../formats/tree';
import type { Environment } from '../platform/environment';
import type { Fields } from '../platform/unknown';
import type { ObjectShape, Shape } from './hook-facts';

/** One hook as it is written in a file, in terms that all hosts share. Each tree has its span. */
export interface WrittenHook {
  /** The event's name, with its list of entries. */
  readonly event: Member;
  /** The item of that list. It holds the matcher, and may be the handler itself. Unset for a misplaced handler. */
  readonly entry?: Tree;
  /** The object that says what to run. Only the host knows its other keys. */
  readonly handler: Tree;
  readonly nodes: Readonly<
    Partial<Record<'matcher' | 'command' | 'windowsCommand' | 'args' | 'folder' | 'timeout', Tree>>
  >;
  /** Of its entry under the event, and of the handler in that entry. */
  readonly position: readonly [number, number];
  /** The path to the handler. Unset where none leads there: it is misplaced or hidden. */
  readonly path?: TreePath;
  /** The outermost member around it whose key is written again further down. */
  readonly hiddenIn?: Member;
}

/** A part of a hook, and what the host accepts there. */
export interface Demand {
  /** What a message calls the part. */
  readonly name: string;
  readonly tree: Tree;
  readonly shape: Shape;
  /** What a mismatch costs, where the file's format does not decide that. */
  readonly costs?: 'hook' | 'file';
}

/** How a host's files hold hooks: in a `hooks` table, with a list of entries for each event. */
export interface HookFormat {
  /** The shape of a `{ matcher, hooks }` entry, where entries group their handlers in that way. */
  readonly group?: ObjectShape;
  /** The keys that lead from an entry to its handlers. */
  readonly keysToHandler: readonly string[];
  readonly timeoutKey: string;
  /** Misplaced and hidden hooks too: one that the host drops still gets a row. */
  read(root: Tree | undefined): WrittenHook[];
  /** The keys that the host heeds in this handler. Unset where its `type` alone decides that. */
  shapeOf?(handler: Tree): ObjectShape | undefined;
  /** In place of `group`, for a host that takes entries in several shapes. */
  demandsOn?(hook: WrittenHook): Demand[];
  /** The keys of a handler that runs `command`. */
  commandHandler(command: string, environment: Environment): Fields;
  /** What to write for a handler's keys, which may include a `matcher`. The handler is part of the entry. */
  build(fields: Fields): { readonly entry: Fields; readonly handler: Fields };
  /** The hook's entry, without the other hooks in it. */
  entryOf(hook: WrittenHook): Fields;
  /** The list to which an entry is added. */
  listPath(event: string): readonly string[];
  /** What to take out of `root` to remove the hook at `path`. */
  removalPath(root: Tree | undefined, path: TreePath): TreePath;
}

/** Whether a member is a note for people: JSON has no comments, so they use keys that the host ignores. */
export function isRemark({ key, value }: Member): boolean {
  return value.type === 'scalar' && /^([_$#/]|(comment|description|id|name|note)$)/.test(key);
}
