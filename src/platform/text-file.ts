import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Source } from './text';

/** The least that a byte order mark starts with. */
const FIRST_BYTE_OF_BOM = 0xef;

export interface TextFile extends Source {
  readonly bytes: Buffer;
  /** The encoding that the file's byte order mark names, if it has one. `text` is without the mark. */
  readonly bom: 'utf-8' | 'utf-16le' | 'utf-16be' | null;
}

export function decode(path: string, bytes: Buffer): TextFile {
  let text: string | undefined;
  // Most files have none, and need no library.
  const bom = (bytes[0] ?? 0) < FIRST_BYTE_OF_BOM ? null : getBOMEncoding(bytes);
  return {
    path,
    bytes,
    bom,
    // Some files are read only for their digest.
    get text() {
      return (text ??= bom ? legacyHookDecode(bytes) : bytes.toString());
    },
  };
}

/** `text` as it would be saved in place of `original`. */
export function encodeLike(original: TextFile | undefined, text: string): Buffer {
  return original?.bom
    ? Buffer.from(`\ufeff${text}`, original.bom === 'utf-16le' ? 'utf16le' : 'utf8')
    : Buffer.from(text);
}
