// Rewrites the read of an input field so that it falls back on another, for a script that serves two hosts.
import type { Site } from '../../../../formats/script/summary';
import { editFile } from '../../../../platform/file-change';
import type { Fix } from '../../rule';
import { guess } from './fixes';
import type { HookScript } from './script-rule';

const MAX_LINE = 2000;
const PYTHON_OBJECT = String.raw`\w+(?:\.get\([^()]*\)|\[[^\]]*\]|\.load\(sys\.stdin\))*`;

export function readingEither({ file, hook }: HookScript, at: Site, key: string, other: string): Fix[] {
  const text = at.script?.text ?? hook.line?.text ?? '';
  const { start, end } = at.code.span;
  const from = text.lastIndexOf('\n', start) + 1;
  const line = /.*/.exec(text.slice(from, from + MAX_LINE))?.[0] ?? '';
  const title = `Read ${key} or ${other}, which serves both`;
  for (const [pattern, rewrite] of formsOf(key, other))
    for (const match of line.matchAll(new RegExp(pattern, 'g'))) {
      const span = { start: from + match.index, end: from + match.index + match[0].length };
      if (span.end <= start || span.start >= end) continue;
      const edit = { ...span, text: rewrite(match) };
      return at.script
        ? [{ title, changes: [editFile(at.script, edit)], needsReview: true }]
        : guess(file, title, hook.line?.slice(edit.start, edit.end).replaceWith(edit.text));
    }
  return [];
}

/** Python's two ways, jq's filter without quotes and in them, and JavaScript. */
function formsOf(key: string, other: string): [string, (match: RegExpMatchArray) => string][] {
  const inJq = (path = ''): string => `(${path}.${key} // ${path}.${other})`;
  return [
    [
      String.raw`(${PYTHON_OBJECT})(?:\.get\(|\[)(["'])${key}\2[^()\]]*[)\]]`,
      ([whole, object = '', quote = '']) =>
        `(${object}.get(${quote}${key}${quote}) or ${object}${whole.slice(object.length).replace(key, other)})`,
    ],
    [String.raw`(?<=\bjq(?: -\w+)* )(\.\w+)\.${key}(?![\w.[])`, ([, path]) => `'${inJq(path)}'`],
    [String.raw`(?<![\w$)\]?])(\.\w+)\.${key}\b`, ([, path]) => inJq(path)],
    [
      String.raw`(?<![\w$.])((?:[\w$]+(?:\([^()]*(?:\([^()]*\))?[^()]*\))?\??\.)+)${key}\b`,
      ([whole, object = '']) => `(${whole} ?? ${object}${other})`,
    ],
  ];
}
