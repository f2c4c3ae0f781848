import { readSync } from 'node:fs';
import { attempt, Refusal } from '../../platform/errors';
import { isFields, type Fields } from '../../platform/unknown';

const STDIN = 0;
const CHUNK_BYTES = 64 * 1024;
const MAX_MEGABYTES = 64;

/** The JSON object on standard input. `process.stdin` would load Node's streams on every tool call. */
export function readInput(): Fields {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  for (let total = 0, length; (length = readSync(STDIN, chunk)) > 0;) {
    if ((total += length) > MAX_MEGABYTES * 1024 * 1024)
      throw new Refusal(`Its input was over the limit of ${MAX_MEGABYTES} MB.`);
    chunks.push(Buffer.from(chunk.subarray(0, length)));
  }
  // The parser's own message would quote the input, which must reach no log.
  const input = attempt((): unknown => JSON.parse(Buffer.concat(chunks).toString().trim()));
  if (!isFields(input))
    throw new Refusal(`Its input was ${chunks.length === 0 ? 'empty' : 'not a JSON object'}.`);
  return input;
}
