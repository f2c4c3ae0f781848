const MAX_LINES = 200;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|#|$))|\*\/\s*$/;
const ANNOTATION = /^\s*(?:@\w|#\[|\[[A-Z]|template\s*<|(?:const|var|type) \($)/;
/** Rulers, code that is commented out, and comments for tools. */
const SAYS_NOTHING =
  /^\W*$|\);$|^\W*(?:eslint|prettier|istanbul|ts-|nolint|noqa|pylint|rubocop|go:|frozen_string|TODO|FIXME)/;

/** The comments and annotations right above a definition. Rows count from 0. */
export function preamble(lines: readonly string[], row: number): { firstRow: number; hasComment: boolean } {
  let [firstRow, hasComment] = [row, false];
  // JSDoc may stand a blank line away, but not at the top, where it is about the file.
  if (lines[row - 1] === '' && /^\s*\*\/$/.test(lines[row - 2] ?? '') && !opensFile(lines, row - 2))
    firstRow--;
  for (; firstRow > Math.max(0, row - MAX_LINES); firstRow--) {
    const line = (lines[firstRow - 1] ?? '').slice(0, 500);
    if (COMMENT.test(line)) hasComment ||= !SAYS_NOTHING.test(line);
    else if (!ANNOTATION.test(line)) {
      const start = annotationEndingAt(lines, firstRow - 1);
      if (start === undefined) break;
      firstRow = start + 1;
    }
  }
  return { firstRow, hasComment };
}

function opensFile(lines: readonly string[], row: number): boolean {
  return row < MAX_LINES && lines.slice(1, row).every((line) => /^\s*\*/.test(line));
}

/** The first row of an annotation of several lines, if this row closes one. */
function annotationEndingAt(lines: readonly string[], row: number): number | undefined {
  const [, indent] = /^([ \t]*)[)}\]]*[)\]]$/.exec(lines[row] ?? '') ?? [];
  if (indent === undefined) return undefined;
  const from = Math.max(0, row - MAX_LINES);
  const start = from + lines.slice(from, row).findLastIndex((line) => line.search(/\S/) === indent.length);
  return start >= from && ANNOTATION.test(lines[start] ?? '') ? start : undefined;
}
