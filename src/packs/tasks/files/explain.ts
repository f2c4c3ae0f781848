// Whether an agent's edits and commands account for all that has changed in a text.
import type { FileDiff } from '../../../sessions/steps/shown';

const WORD = /[\p{L}\p{N}_]+|\S/gu;
/** What a formatter may add or drop, besides white space and pairs of parentheses. */
const STYLE = /^[;,'"]$/;

export interface Work {
  /** The earliest first. */
  readonly edits: readonly Pick<FileDiff, 'before' | 'after' | 'isPartial'>[];
  /** The commands that name the file. No host keeps what they wrote, so only their own words are known. */
  readonly commands: readonly string[];
  /** Whether one of those has thrown away what the file held. */
  readonly isOverwritten: boolean;
  /** Whether nothing has written the file since. */
  readonly isLast: boolean;
  readonly mayBeFormatted: boolean;
}

/** The edits are undone from the last, since the earlier ones may have been committed or thrown away. */
export function isExplained(committed: string, now: string, work: Work): boolean {
  const { edits, commands, isLast, mayBeFormatted } = work;
  if (isReplayed(committed, now, edits)) return true;
  const isExact = commands.length === 0 && !edits.some(({ isPartial }) => isPartial);
  return (mayBeFormatted || (isLast && !isExact)) && hasSameWords(committed, now, work);
}

function isReplayed(committed: string, now: string, edits: Work['edits']): boolean {
  const goal = normalized(committed);
  let text = normalized(now);
  for (const { before, after, isPartial } of edits.toReversed()) {
    if (text === goal || isPartial || text !== normalized(after)) break;
    text = normalized(before);
  }
  return text === goal;
}

function hasSameWords(committed: string, now: string, work: Work): boolean {
  // The second form is for the escapes of `printf` and `sed`.
  const typed = new Set(work.commands.flatMap((text) => wordsOf(`${text} ${text.replace(/\\[nrt]/g, ' ')}`)));
  const surplus = new Map<string, number>();
  const add = (text: string | null, sign: number): void => {
    for (const word of wordsOf(text)) surplus.set(word, (surplus.get(word) ?? 0) + sign);
  };
  const isStyle = (word: string): boolean =>
    STYLE.test(word) || ('()'.includes(word) && surplus.get('(') === surplus.get(')'));
  const isAccountedFor = (): boolean =>
    [...surplus].every(
      ([word, count]) =>
        count === 0 ||
        typed.has(word) ||
        (count < 0 && work.isOverwritten) ||
        (work.mayBeFormatted && isStyle(word)),
    );
  add(now, 1);
  add(committed, -1);
  for (const { before, after } of work.edits.toReversed()) {
    add(before, 1);
    add(after, -1);
    if (isAccountedFor()) return true;
  }
  return work.edits.length === 0 && isAccountedFor();
}

function wordsOf(text: string | null): string[] {
  return text?.match(WORD) ?? [];
}

/** Git and the hosts change line ends, and hosts tidy the white space before them. */
function normalized(text: string | null): string {
  return (text ?? '')
    .replace(/^\ufeff/, '')
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');
}
