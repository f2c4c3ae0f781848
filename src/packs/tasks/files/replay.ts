// Whether an agent's calls, made again on the committed text, give exactly the text that is there now.
import type { FileDiff } from '../../../sessions/steps/shown';

/** A here-document's body, a quoted string or a word. */
const LITERAL = /<<-?\s*['"]?(\w+)['"]?.*\n([^]*?)\n\1$|'([^']*)'|"([^"]*)"|(\w+)/gm;
const BETWEEN_HUNKS = '\n…\n';

/** No host keeps what a command wrote, so only a text that stands in the command is known to be its work. */
export type Step = Pick<FileDiff, 'before' | 'after' | 'isPartial'> | { readonly command: string };

export function isReplayed(committed: string, now: string, steps: readonly Step[]): boolean {
  // A host's diff of a long file shows tabs as spaces.
  const hasDiffs = steps.some((step) => 'isPartial' in step && step.isPartial);
  const plain = (text: string | null): string => {
    const lines = (text ?? '').replace(/^\ufeff|\r(?=\n)/g, '');
    return hasDiffs ? lines.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length)) : lines;
  };
  const whole = (text: string | null): string => plain(text).replace(/\n?$/, '\n');

  const resultsOf = (step: Step, texts: readonly string[]): string[] => {
    if ('command' in step) return [...texts, ...literalsIn(step.command).map(whole)];
    if (step.isPartial && step.before)
      return texts.flatMap((text) => patched(text, plain(step.before), plain(step.after)) ?? []);
    return step.isPartial || texts.includes(whole(step.before)) ? [whole(step.after)] : [];
  };
  // Earlier steps may have been committed or thrown away, so each can also start from the commit.
  const start = whole(committed);
  return steps
    .reduce((texts, step) => resultsOf(step, [...new Set([...texts, start])]), [start])
    .includes(whole(now));
}

function patched(text: string, before: string, after: string): string | undefined {
  const replacements = after.split(BETWEEN_HUNKS);
  // A host's diff may take the end of the file for an empty line.
  let result = `${text}\n`;
  for (const [index, hunk] of before.split(BETWEEN_HUNKS).entries()) {
    if (!result.includes(hunk)) return undefined;
    result = result.split(hunk).join(replacements[index]);
  }
  return result.replace(/\n$/, '');
}

function literalsIn(command: string): string[] {
  const texts = Array.from(command.matchAll(LITERAL), (match) => match.slice(2).join('')).filter(Boolean);
  // The second form is as `printf` reads it.
  return texts.flatMap((text) => [text, text.replaceAll('\\n', '\n')]);
}
