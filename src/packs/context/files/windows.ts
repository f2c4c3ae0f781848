// Reads a text of any size in bounded memory.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { closeSync, openSync, readSync } from 'node:fs';
import { MEGABYTE } from '../../../platform/disk';

/** Longer than anything that is looked for, so that each such thing is whole in some window. */
const OVERLAP = 32 * 1024;
const chunk = Buffer.allocUnsafe(MEGABYTE);

export interface Window {
  /** With `\n` for line ends. It starts and ends with a line, unless that is longer than the overlap. */
  readonly text: string;
  readonly linesBefore: number;
}

export function* windowsOf(path: string): Generator<Window> {
  let [text, linesBefore] = ['', 0];
  for (const piece of piecesOf(path)) {
    if (text.length > 2 * OVERLAP) {
      const end = lineStartNear(text, text.length);
      yield { text: text.slice(0, end), linesBefore };
      const start = lineStartNear(text, end - OVERLAP);
      linesBefore += text.slice(0, start).split('\n').length - 1;
      text = text.slice(start);
    }
    text += piece;
  }
  yield { text, linesBefore };
}

function lineStartNear(text: string, offset: number): number {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  return offset - start <= OVERLAP ? start : offset;
}

function* piecesOf(path: string): Generator<string> {
  const file = openSync(path, 'r');
  try {
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    let endedInReturn = false;
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      const bytes = chunk.subarray(0, size);
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
      const text = decoder.decode(bytes, { stream: true });
      yield text.slice(endedInReturn && text.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n');
      endedInReturn = text.endsWith('\r');
    }
  } finally {
    closeSync(file);
  }
}
