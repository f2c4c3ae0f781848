import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Source } from './text';

/** The least that a byte order mark starts with. */
const FIRST_BYTE_OF_BOM = 0xef;
const LARGE_BYTES = 32 * 1024;

export interface TextFile extends Source {
  readonly bytes: Buffer;
  /** The encoding that the file's byte order mark names, if it has one. `text` is without the mark. */
  readonly bom: 'utf-8' | 'utf-16le' | 'utf-16be' | null;
}

export function decode(path: string, bytes: Buffer): TextFile {
  // Most files have none, and need no library.
  const bom = (bytes[0] ?? 0) < FIRST_BYTE_OF_BOM ? null : getBOMEncoding(bytes);
  const read = (): string => (bom ? legacyHookDecode(bytes) : bytes.toString());
  // An object with a getter is slow to use, but most large files are read only for their digest.
  if (bytes.length < LARGE_BYTES) return { path, bytes, bom, text: read() };
  let text: string | undefined;
  return {
    path,
    bytes,
    bom,
    get text() {
      return (text ??= read());
    },
  };
}

/** `text` as it would be saved in place of `original`. */
export function encodeLike(original: TextFile | undefined, text: string): Buffer {
  return original?.bom
    ? Buffer.from(`\ufeff${text}`, original.bom === 'utf-16le' ? 'utf16le' : 'utf8')
    : Buffer.from(text);
}
