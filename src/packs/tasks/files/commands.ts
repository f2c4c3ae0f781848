// What a shell command may have written, by the outline that the activity log keeps of it.

const HIDDEN = '…';
const WORDS = /"[^"]*"|'[^']*'|\S+/g;
const SEPARATOR = /^(&&|\|\||[;|&()])$/;
const PREFIX = /^(sudo|env|time|nohup|exec|if|then|else|do|while|until|[!{]|\w+=…)$/;
/** These write no file that git would see, or none that is the agent's own work. */
const WRITES_NOTHING =
  /^(cd|pwd|ls|cat|head|tail|wc|grep|rg|diff|sort|jq|echo|printf|sleep|wait|true|test|\[|which|mkdir|exit|done|fi|}|gh|pytest|tackle)( |$)|^git (?!(rm|mv|apply)\b)|^sed (?!.*-(\w*i|-in))|^find (?!.*-(exec|d…))|^(npm|pnpm|yarn|bun|cargo|go|make|dotnet) (run )?test\b|^node (--test|.*(tackle|cli)\.cjs)/;
/** These write the files that they name, and no others. */
const WRITES_NAMED = /^(git )?(rm|mv|cp|touch|tee|chmod|ln|sed) /;

export interface CommandEffects {
  /** Paths and patterns, from a folder that is not known. */
  readonly names: readonly string[];
  readonly mayWriteAny: boolean;
  /** Whether it gives other files' contents a new name. */
  readonly copies: boolean;
  readonly removes: boolean;
}

export function effectsOf(outline: string): CommandEffects {
  const commands: string[][] = [[]];
  for (const word of outline.match(WORDS) ?? []) {
    if (SEPARATOR.test(word)) commands.push([]);
    else if (commands.at(-1)?.length || !PREFIX.test(word)) commands.at(-1)?.push(word);
  }
  const lines = commands
    .filter((words) => words.length > 0)
    .map((words) => ({ words, line: words.join(' ') }));
  const names = lines.flatMap(({ words, line }) =>
    words.filter(
      (word, index) =>
        /^\d?>+$/.test(words[index - 1] ?? '') ||
        (index > (words[0] === 'git' ? 1 : 0) &&
          WRITES_NAMED.test(line) &&
          !WRITES_NOTHING.test(line) &&
          !/^(-|\d?[<>])/.test(word)),
    ),
  );
  const isOpenEnded = ({ line }: { line: string }): boolean =>
    // The outline ends where a here-document begins, and more commands may follow that.
    /(>|^cat\b).*…$/.test(line) ||
    (!WRITES_NOTHING.test(line) && (!WRITES_NAMED.test(line) || /…$|^(?!sed).* …|\[redacted\]/.test(line)));
  return {
    names: names.filter((word) => word !== HIDDEN).map((word) => word.replace(/^["']|^\.\/|\/?["']?$/g, '')),
    mayWriteAny: lines.some(isOpenEnded),
    removes: lines.some(({ line }) => /^(git )?(mv|rm) /.test(line)),
    copies: lines.some(({ line }) => /^(git )?(mv|cp) /.test(line)),
  };
}

/** Whether a command's word can mean this path of the project. */
export function isNameOf(name: string, path: string): boolean {
  const tail = name.replace(/^(\.\.\/)+/, '');
  if (!tail.includes('*'))
    return `/${path}`.endsWith(`/${tail}`) || (name.startsWith('/') && name.endsWith(`/${path}`));
  const pattern = tail.replace(/[^\w*/]/g, '\\$&').replace(/\*+/g, '[^/]*');
  return new RegExp(`(^|/)${pattern}$`).test(path);
}
