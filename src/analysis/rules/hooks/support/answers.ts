// What the text of a hook suggests about its answer. It is a reading of words, so it never backs an error.
import { perContent, type Disk } from '../../../../platform/disk';
import type { Hook } from '../../../inventory/model';

const COMMENT_LINE = /^[ \t]*(#|\/\/|\/?\*).*/gm;

/** As in shell, JavaScript, Python, Ruby and Perl. */
const EXIT = /\b(?:exit(?:Code ?=|[( ])|SystemExit\()[ (]?([^\s;)]*)/g;

/** Code that may bring in more of the hook's logic. */
const LOCAL_IMPORT = /(require\(|from |import )["']\.|^[ \t]*(source|\.|exec) |^from \.|sys\.path/m;

export interface HookCode {
  /** Whether any of the code, comments aside, has a match. */
  has(pattern: RegExp): boolean;
  /** The exit codes as they are written: `2`, `$?`, `main(`. */
  readonly exits: ReadonlySet<string>;
  /** Whether there is logic that Tackle has not seen. */
  readonly isPartial: boolean;
}

interface Piece {
  readonly code: string;
  readonly exits: readonly string[];
  readonly imports: boolean;
}

function pieceOf({ text }: { text: string }): Piece {
  const code = text.replace(COMMENT_LINE, '');
  const exits = Array.from(code.matchAll(EXIT), ([, exit = '']) => exit.replace(/["'}]+$/, ''));
  return { code, exits, imports: LOCAL_IMPORT.test(code) };
}

const pieceOfScript = perContent(pieceOf);

/** A hook's command together with the scripts that it is seen to run. */
export function codeOf({ command = '', launches }: Hook, disk: Disk): HookCode {
  const scripts = launches.flatMap(({ script }) => (script ? (disk.readText(script) ?? []) : []));
  const pieces = [pieceOf({ text: command }), ...scripts.map(pieceOfScript)];
  return {
    has: (pattern) => pieces.some(({ code }) => pattern.test(code)),
    exits: new Set(pieces.flatMap(({ exits }) => exits)),
    isPartial: pieces.some(({ imports }) => imports),
  };
}
