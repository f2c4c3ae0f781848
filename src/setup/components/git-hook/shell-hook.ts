import { lineEndOf } from '../../../platform/text';

const NEW_FILE = '#!/bin/sh\n# Made for Tackle. Other lines are welcome.\n';
const SHEBANG = /^#!.*(\r?\n|$)/;

export function isShellScript(text = ''): boolean {
  const [shebang] = SHEBANG.exec(text) ?? [];
  return shebang ? /[/ ](ba|da|k|z)?sh\b/.test(shebang) : !text.includes('\0');
}

/** The line comes first, since a hook may well end in `exec` or `exit`. */
export function withLine(text: string | undefined, line: string): string {
  if (text === undefined) return `${NEW_FILE}${line}\n`;
  if (text.includes(line)) return text;
  const lineEnd = lineEndOf(text);
  const [shebang = '', ownEnd] = SHEBANG.exec(text) ?? [];
  return ownEnd === '' ? text + lineEnd + line : shebang + line + lineEnd + text.slice(shebang.length);
}

/** Undoes `withLine` exactly. Nothing, where it made the file. */
export function withoutLine(text: string, line: string): string | undefined {
  const lineEnd = lineEndOf(text);
  const lines = text.split(lineEnd);
  const rest = lines.filter((each) => each !== line).join(lineEnd);
  return rest.replaceAll('\r', '') === NEW_FILE ? undefined : rest;
}
