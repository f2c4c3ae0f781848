import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { attempt } from '../../../platform/errors';
import { lineEndOf } from '../../../platform/text';
import { asFields } from '../../../platform/unknown';

export const LEFTHOOK_FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);

/** Marks each added line, so that exactly those can be taken out again. */
const MARK = ' # Added by Tackle.';
const JOB = 'tackle';

/** Adds a command to the `pre-commit` section, and changes no other byte. Nothing, if its form does not allow that. */
export function withLefthookJob(text: string, command: string): string | undefined {
  if (text.includes(command)) return text;
  const lineEnd = lineEndOf(text);
  const lines = text.split(lineEnd);
  const section = lines.findIndex((line) => /^pre-commit:\s*(#.*)?$/.test(line));
  if (section < 0) return undefined;
  const indentBelow = (index: number): string =>
    /^ */.exec(lines.slice(index + 1).find((line) => /^\s*[^\s#]/.test(line)) ?? '')?.[0] ?? '';
  const unit = indentBelow(section);
  const end = lines.findIndex((line, index) => index > section && /^[^\s#]/.test(line));
  const commands = lines.findIndex(
    (line, index) => index > section && (end < 0 || index < end) && line.startsWith(`${unit}commands:`),
  );
  const indent = commands < 0 ? unit + unit : indentBelow(commands);
  const added = [
    ...(commands < 0 ? [`${unit}commands:`] : []),
    `${indent}${JOB}:`,
    `${indent}${unit}run: ${command}`,
  ];
  const result = lines
    .toSpliced(Math.max(section, commands) + 1, 0, ...added.map((line) => line + MARK))
    .join(lineEnd);
  return addsOnlyTheJob(text, result, command) ? result : undefined;
}

export function withoutLefthookJob(text: string, command: string): string {
  if (!text.includes(command)) return text;
  const lines = text.split(lineEndOf(text));
  const without = (isAdded: (line: string) => boolean): string =>
    lines.filter((line) => !isAdded(line)).join(lineEndOf(text));
  return (
    [
      without((line) => line.endsWith(MARK)),
      // The user has since put commands of their own under the heading that Tackle added.
      without((line) => line.endsWith(MARK) && !line.trimStart().startsWith('commands:')),
    ].find((rest) => addsOnlyTheJob(rest, text, command)) ?? text
  );
}

function addsOnlyTheJob(before: string, after: string, run: string): boolean {
  const [old, now] = [before, after].map((text) =>
    asFields(attempt((): unknown => parse(text, { logLevel: 'error' }))),
  );
  const section = asFields(old?.['pre-commit']);
  const commands = { ...asFields(section.commands), [JOB]: { run } };
  return isDeepStrictEqual(now, { ...old, 'pre-commit': { ...section, commands } });
}
