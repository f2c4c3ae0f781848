import type { Mark } from '../activity/mark';
import { byStart } from '../activity/step';

/** The log's marks and the transcript's, by their start. Where both tell of a kind of thing in one turn, the transcript is heard. */
export function joinMarks(logged: readonly Mark[], recorded: readonly Mark[]): Mark[] {
  if (recorded.length === 0) return [...logged];
  const own = new Set(recorded);
  const turns: Mark[][] = [[]];
  for (const mark of [...recorded, ...logged].sort(byStart)) {
    if (mark.kind === 'prompt') turns.push([]);
    turns.at(-1)?.push(mark);
  }
  return turns.flatMap((marks) => {
    const told = new Set(marks.flatMap((mark) => (own.has(mark) ? mark.kind : [])));
    return marks.filter((mark) => own.has(mark) || !told.has(mark.kind));
  });
}
