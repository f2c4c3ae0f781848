// A hook's input and output. `process.stdin` and `process.stdout` would load Node's streams on every tool call.
import { readSync, writeSync } from 'node:fs';
import { attempt, Refusal } from '../../platform/errors';
import { asFields, isFields, type Fields } from '../../platform/unknown';

const STDIN = 0;
const STDOUT = 1;
const CHUNK_BYTES = 64 * 1024;
const MAX_MEGABYTES = 64;
const RETRY_MS = 2;

export function readInput(): string {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  for (let total = 0, length; (length = onceReady(() => readSync(STDIN, chunk))) > 0;) {
    if ((total += length) > MAX_MEGABYTES * 1024 * 1024)
      throw new Refusal(`Its input was over the limit of ${MAX_MEGABYTES} MB.`);
    chunks.push(Buffer.from(chunk.subarray(0, length)));
  }
  return Buffer.concat(chunks).toString();
}

export function parseInput(text: string): Fields {
  // The parser's own message would quote the input, which must reach no log.
  const input = attempt((): unknown => JSON.parse(text.trim()));
  if (!isFields(input)) throw new Refusal(`Its input was ${text ? 'not a JSON object' : 'empty'}.`);
  return input;
}

export function writeAnswer(answer: Fields = {}): void {
  const bytes = Buffer.from(`${JSON.stringify(answer)}\n`);
  attempt(() => {
    for (let written = 0; written < bytes.length;)
      written += onceReady(() => writeSync(STDOUT, bytes, written));
  });
}

/** A pipe can be non-blocking, as on macOS. It then fails where another would wait for the host. */
function onceReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = asFields(error);
      // That is how Windows ends a pipe.
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
