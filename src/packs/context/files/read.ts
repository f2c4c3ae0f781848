import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { MEGABYTE } from '../../../platform/disk';
import { attempt } from '../../../platform/errors';
import { maskSecrets } from '../../../platform/secrets/redact';
import { decode } from '../../../platform/text-file';
import { isProse } from './kinds';
import type { Reason } from './left-out';

const MAX_SOURCE_LENGTH = MEGABYTE;
/** For a file that is read for one question, and not kept in the index. */
export const MAX_UNINDEXED_LENGTH = 32 * MEGABYTE;
/** Room for the longest source in any encoding and with any line ends, so that neither decides what is read. */
export const bytesFor = (length = MAX_SOURCE_LENGTH): number => 4 * length;
const MINIFIED_LINE_LENGTH = 500;
const GENERATOR_NOTICE =
  /^[ \t]*(?:\/\/|\/?\*|#|<!--|--|;|""").*(?:@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\b(?:file|code) (?:is|was|has been) (?:auto-?|automatically )generated|(?<=[/*#] )auto-?generated (?:by|from|file))/im;

/** Of a regular file only: a link is not followed. */
export function statOf(project: string, path: string): Stats | undefined {
  const stats = attempt(() => lstatSync(`${project}/${path}`, { throwIfNoEntry: false }));
  return stats?.isFile() ? stats : undefined;
}

/** Why `statOf` has nothing. A file that is gone needs no reason. */
export function whyNoFile(project: string, path: string): Reason | undefined {
  const stats = attempt(() => lstatSync(join(project, path)));
  if (!stats) return undefined;
  return stats.isSymbolicLink() ? 'link' : stats.isDirectory() ? 'submodule' : 'unreadable';
}

export function readBytes(project: string, path: string, maxLength?: number): Buffer | undefined {
  const size = statOf(project, path)?.size ?? Infinity;
  return size > bytesFor(maxLength) ? undefined : attempt(() => readFileSync(join(project, path)));
}

export function readText(project: string, path: string): string | undefined {
  return textOf(path, readBytes(project, path));
}

export function readSource(project: string, path: string, maxLength?: number): string | undefined {
  return sourceOf(path, readBytes(project, path, maxLength), maxLength);
}

/** The text that the index may see: one that a person wrote, less its secrets. */
export function sourceOf(
  path: string,
  bytes: Buffer | undefined,
  maxLength = MAX_SOURCE_LENGTH,
): string | undefined {
  const text = textOf(path, bytes);
  if (!text || text.length > maxLength || isGenerated(path, text)) return undefined;
  return maskSecrets(text, path);
}

/** Why `sourceOf` has nothing for these bytes of a file. An empty one needs no reason. */
export function whyNoSource(
  project: string,
  path: string,
  bytes: Buffer | undefined,
  maxLength = MAX_SOURCE_LENGTH,
): Reason | undefined {
  const size = statOf(project, path)?.size;
  if (size === undefined) return whyNoFile(project, path);
  if (!bytes) return size > bytesFor(maxLength) ? 'too-large' : 'unreadable';
  const text = textOf(path, bytes);
  if (!text) return text === undefined ? 'binary' : undefined;
  return text.length > maxLength ? 'too-large' : 'generated';
}

export function isBinary(text: string): boolean {
  return text.slice(0, 8000).includes('\0');
}

function textOf(path: string, bytes: Buffer | undefined): string | undefined {
  const text = bytes && decode(path, bytes).text;
  return text === undefined || isBinary(text) ? undefined : text.replace(/\r\n?/g, '\n');
}

function isGenerated(path: string, text: string): boolean {
  if (GENERATOR_NOTICE.test(text.slice(0, 1000)) || /^\/[/*]# sourceMappingURL=/m.test(text.slice(-500)))
    return true;
  const mostLines = Math.floor(text.length / MINIFIED_LINE_LENGTH);
  return !isProse(path) && text.split('\n', mostLines).length < mostLines;
}
