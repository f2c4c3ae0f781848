import { existsSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';

const HIDDEN = '…';
const MAX_READ = 1000;

/** The word after one of these is a program again. */
const PREFIX = /^(sudo|env|time|nohup|xargs|exec|if|then|else|do|while|until|[!{])$/;
/** The two words after one of these say what it does: `npm run build`. */
const TAKES_SUBCOMMAND =
  /^(git|gh|npm|npx|pnpm|yarn|bun|deno|cargo|go|pip3?|uv|poetry|make|just|docker|kubectl|helm|terraform|dotnet|mvn|gradle|bundle|composer|brew|apt(-get)?|tackle)$/;
/** These take nothing but file names and numbers. */
const TAKES_PLAIN_WORDS = /^(cd|ls|cat|head|tail|wc|rm|rmdir|mkdir|touch|cp|mv|chmod|diff|sleep|exit)$/;

// Loading the shell parser would cost every tool call more than the rest of the hook does.
const TOKENS = new RegExp(
  [
    /(?<stop><<|`|\w+=\(|case\s|\[\[|[^\s;|&]*\$'|"(?:\\.|[^"\\])*?(?:\$\(|`))/, // Text whose end only a parser could find.
    /(?<comment>#[^\n]*\n?)/,
    /(?<separator>&&|\|\||[;|&\n()])/,
    /(?<redirect>\d?[<>]+(?:&\d)?)/,
    /(?:\\.|'[^']*'?|"(?:\\.|\$(?!\()|[^"\\$`])*(?:"|\\?$)|[^\s;|&()<>`'"])+/, // A word, with its quotes.
  ]
    .map(({ source }) => source)
    .join('|'),
  'gs',
);

/**
 * A shell command less whatever could be a secret or a file's contents: `git commit -m …`.
 * No pattern can spot a password, so a word stays only if it is known to be something else: a program,
 * a subcommand, an option's name or a file.
 */
export function outlineCommand(command: string, cwd: string): string {
  const shown: string[] = [];
  let words: string[] = [];
  const text = command.slice(0, MAX_READ).replaceAll('\\\n', '').trim();
  for (const { 0: token, groups = {} } of text.matchAll(TOKENS)) {
    if (groups.stop) {
      shown.push(HIDDEN);
      break;
    }
    if (groups.separator ?? groups.comment) {
      if (groups.separator && token !== '\n') shown.push(token);
      else if (words.length > 0) shown.push(';');
      words = [];
    } else if (groups.redirect ?? (words.length === 0 && PREFIX.test(token))) {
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
  return isPlain &&
    TAKES_PLAIN_WORDS.test(program === 'git' && /^(rm|mv)$/.test(args[0] ?? '') ? 'rm' : program)
    ? word
    : outlineFile(word, cwd);
}

/** A short option may have its value attached, as in `mysql -psecret`. */
function outlineOption(word: string): string {
  const name = /^(?:--[a-z-]*=?|-[a-zA-Z]{1,4}$|-[a-zA-Z]?)/.exec(word)?.[0] ?? '';
  return name === word ? word : name + HIDDEN;
}

function outlineFile(word: string, cwd: string): string {
  const name = word.replace(/^(["'])(.*)\1$/, '$2');
  // Joined as they are: resolving would make `anything/..` a folder that exists.
  return existsSync(isAbsolute(name) ? name : `${cwd}/${name}`) ? word : HIDDEN;
}
