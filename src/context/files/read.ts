import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '../../base/disk';
import { attempt } from '../../base/errors';
import { decode } from '../../base/text-file';
import { withoutSecrets } from '../secrets/mask';
import { isProse } from './kinds';

const MAX_SOURCE_LENGTH = MEGABYTE;
/** Room for the longest source in any encoding and with any line ends, so that neither decides what is read. */
export const MAX_BYTES = 4 * MAX_SOURCE_LENGTH;
const MINIFIED_LINE_LENGTH = 500;
const GENERATOR_NOTICE =
  /^[ \t]*(?:\/\/|\/?\*|#|<!--|--|;|""").*(?:@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\b(?:file|code) (?:is|was|has been) (?:auto-?|automatically )generated|(?<=[/*#] )auto-?generated (?:by|from|file))/im;

/** Of a regular file only: a link is not followed. */
export function statOf(project: string, path: string): Stats | undefined {
  const stats = attempt(() => lstatSync(join(project, path), { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

export function readBytes(project: string, path: string): Buffer | undefined {
  const size = statOf(project, path)?.size ?? Infinity;
  return size > MAX_BYTES ? undefined : attempt(() => readFileSync(join(project, path)));
}

export function readText(project: string, path: string): string | undefined {
  return textOf(path, readBytes(project, path));
}

export function readSource(project: string, path: string): string | undefined {
  return sourceOf(path, readBytes(project, path));
}

/** The text that the index may see: one that a person wrote, less its secrets. */
export function sourceOf(path: string, bytes: Buffer | undefined): string | undefined {
  const text = textOf(path, bytes);
  if (!text || text.length > MAX_SOURCE_LENGTH || isGenerated(path, text)) return undefined;
  return withoutSecrets(path, text);
}

function textOf(path: string, bytes: Buffer | undefined): string | undefined {
  const text = bytes && decode(path, bytes).text;
  return text?.slice(0, 8000).includes('\0') ? undefined : text?.replace(/\r\n?/g, '\n');
}

function isGenerated(path: string, text: string): boolean {
  if (GENERATOR_NOTICE.test(text.slice(0, 1000)) || /^\/[/*]# sourceMappingURL=/m.test(text.slice(-500)))
    return true;
  const mostLines = Math.floor(text.length / MINIFIED_LINE_LENGTH);
  return !isProse(path) && text.split('\n', mostLines).length < mostLines;
}
