import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';

const HIDDEN = '…';
const MAX_READ = 1000;

/** The two words after one of these say what it does: `npm run build`. */
const TAKES_SUBCOMMAND =
  /^(git|gh|npm|npx|pnpm|yarn|bun|deno|cargo|go|pip3?|uv|poetry|make|just|docker|kubectl|helm|terraform|dotnet|mvn|gradle|bundle|composer|brew|apt(-get)?|tackle|sudo|env|time|nohup|xargs|if|then|else|do)$/;
/** These take nothing but file names and numbers. */
const TAKES_PLAIN_WORDS = /^(cd|ls|cat|head|tail|wc|rm|rmdir|mkdir|touch|cp|mv|chmod|diff|sleep|exit)$/;

// A word keeps its quotes. Reading stops at a here-document, and where quotes may nest.
const TOKENS =
  /(?<stop><<|`|"(?:\\.|[^"\\])*?(?:\$\(|`))|(?<separator>&&|\|\||[;|&\n()])|(?<redirect>\d?[<>]+(?:&\d)?)|(?:\\.|'[^']*'?|"(?:\\.|\$(?!\()|[^"\\$`])*(?:"|$)|[^\s;|&()<>`'"])+/gs;

/**
 * A shell command less whatever could be a secret or a file's contents: `git commit -m …`.
 * No pattern can spot a password, so a word stays only if it is known to be something else: a program,
 * a subcommand, an option's name or a file. For the same reason a misread command shows less, not more.
 */
export function outlineCommand(command: string, cwd: string): string {
  const shown: string[] = [];
  let words: string[] = [];
  for (const { 0: token, groups = {} } of command.slice(0, MAX_READ).trim().matchAll(TOKENS)) {
    if (groups.stop) {
      shown.push(HIDDEN);
      break;
    }
    if (groups.separator) {
      shown.push(token === '\n' ? ';' : token);
      words = [];
    } else if (groups.redirect) {
      shown.push(token);
    } else if (words.length === 0 && /^\w+=/.test(token)) {
      shown.push(token.replace(/=.*/s, `=${HIDDEN}`));
    } else {
      shown.push(outlineWord(token, words, cwd));
      words.push(token);
    }
  }
  return shown.filter((word, index) => word !== shown[index - 1]).join(' ');
}

function outlineWord(word: string, before: readonly string[], cwd: string): string {
  const [program, ...args] = before;
  const isPlain = /^[\p{L}\p{N}_.~/*:@+-]+$/u.test(word);
  if (program === undefined) return isPlain ? word : outlineFile(word, cwd);
  if (word.startsWith('-')) return outlineOption(word);
  const isSubcommand = args.length < 2 && [...args, word].every((each) => /^[a-z][a-z:-]*$/.test(each));
  if (isSubcommand && TAKES_SUBCOMMAND.test(basename(program))) return word;
  return isPlain && TAKES_PLAIN_WORDS.test(program) ? word : outlineFile(word, cwd);
}

/** A short option may have its value attached, as in `mysql -psecret`. */
function outlineOption(word: string): string {
  const name = /^(?:--[a-z-]*=?|-[a-zA-Z]{1,4}$|-[a-zA-Z]?)/.exec(word)?.[0] ?? '';
  return name === word ? word : name + HIDDEN;
}

function outlineFile(word: string, cwd: string): string {
  return existsSync(resolve(cwd, word.replace(/^(["'])(.*)\1$/, '$2'))) ? word : HIDDEN;
}
