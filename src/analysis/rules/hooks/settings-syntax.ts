import { createScanner } from 'jsonc-parser';
import { isUtf8 } from 'node:buffer';
import { jsonValue, parseJson } from '../../../formats/json';
import { applyEdits, type Edit } from '../../../platform/text';
import type { SettingsFile } from '../../inventory/model';
import type { Fix, Rule } from '../rule';
import { fix, guess, isToml } from './support/fixes';
import { isManifest, totalLoss } from './support/table';

const MAX_REPAIRS = 1000;

export const settingsSyntax: Rule = {
  id: 'settings-syntax',
  *check(file) {
    if (file.kind !== 'settings') return;
    const { problem, root, source, place, host } = file;
    const { rejectsBom, rejectsEmpty } = place.format ?? {};
    const loss = isManifest(file)
      ? `${host.title} drops this whole plugin, with its hooks, skills and agents`
      : totalLoss(file).loss;
    const encoding = wrongEncoding(file);
    if (encoding) {
      const start = Math.max(0, source.text.indexOf('\ufffd'));
      const message = `${loss}: it is ${encoding}. Save it as UTF-8, without a byte order mark.`;
      yield { severity: 'error', stops: true, span: { start, end: start + 1 }, message };
    } else if (
      problem?.message.includes("Tackle's limit") &&
      (place.format?.isVital ?? jsonValue(source.text) !== undefined)
    ) {
      yield { severity: 'warning', span: problem, message: `This file is not checked: ${problem.message}.` };
    } else if (problem) {
      yield {
        severity: 'error',
        stops: true,
        span: problem,
        message: `${loss}: ${problem.message}.`,
        fixes: isToml(file) ? [] : repair(file),
      };
    } else if ((root ?? rejectsEmpty) && root?.type !== 'object') {
      const span = root ?? { start: 0, end: 0 };
      yield {
        severity: 'error',
        stops: true,
        span,
        message: `${loss}: it must hold one object, in { and }.`,
      };
    } else if (source.bom && rejectsBom) {
      const message = `${loss}: it starts with a byte order mark. Save it as UTF-8 without one.`;
      yield { severity: 'error', stops: true, span: { start: 0, end: 1 }, message };
    }
  },
};

function wrongEncoding({ source, place: { format } }: SettingsFile): string | undefined {
  if (format?.encoding === 'marked') return undefined;
  if (source.bom?.startsWith('utf-16')) return 'saved as UTF-16';
  return format?.encoding === 'utf-8' || isUtf8(source.bytes) ? undefined : 'not valid UTF-8';
}

/** Takes out what only JSON with comments allows, if that is all that is wrong. */
function repair(file: SettingsFile): Fix[] {
  const { text } = file.source;
  const comments: Edit[] = [];
  const commas: Edit[] = [];
  const allowsComments = file.place.format?.syntax === 'jsonc';
  const scanner = createScanner(text);
  let comma: Edit | undefined;
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const token = text.slice(start, end);
    if (/^\/[/*]/.test(token)) comments.push(removeComment(text, start, end));
    else if (token.trim() !== '') {
      if (comma && (token === '}' || token === ']')) commas.push(comma);
      comma = token === ',' ? { start, end, text: '' } : undefined;
    }
  }
  if (comments.length + commas.length > MAX_REPAIRS) return [];
  if (parseJson(applyEdits(text, [...comments, ...commas])).problem) return [];
  if (comments.length === 0 || allowsComments) return fix(file, 'Remove the trailing commas', ...commas);
  const title = `Remove the comments${commas.length > 0 ? ' and trailing commas' : ''}`;
  return guess(file, title, ...comments, ...commas);
}

/** The space before a comment goes with it, and so does a line that holds nothing else. */
function removeComment(text: string, start: number, end: number): Edit {
  const endsLine = /^(\r?\n|$)/.test(text.slice(end, end + 2));
  return { start: endsLine ? text.slice(0, start).trimEnd().length : start, end, text: '' };
}
