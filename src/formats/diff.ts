import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { withLineEnds } from '../platform/text';

const MAX_CHANGED_LINES = 5000;

interface Side {
  readonly label: string;
  readonly text: string;
}

export function unifiedDiff(before: Side, after: Side): string {
  const [old, next] = [withLineEnds(before.text, '\n'), withLineEnds(after.text, '\n')];
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(before.label, after.label, old, next, undefined, undefined, options);
  return patch?.trimEnd() ?? `${before.label} differs in more than ${MAX_CHANGED_LINES} lines.`;
}
