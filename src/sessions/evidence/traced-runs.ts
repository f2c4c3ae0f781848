// The logs of Trace Hooks.
import { join } from 'node:path';
import type { Environment } from '../../platform/environment';
import { tracesFolder } from '../../platform/layout';
import { sessionKey } from '../../platform/state-folder';
import { asNumber, asText, type Fields } from '../../platform/unknown';

export interface TracedRun {
  /** Of the hook's command, which could hold a secret. */
  readonly cksum: string;
  readonly endMs: number;
  readonly durationMs: number;
  readonly exitCode: number;
}

export function traceFile(environment: Environment, host: string, session: string): string {
  return join(tracesFolder(environment), `${sessionKey(host, session)}.jsonl`);
}

export function tracedRunIn(line: Fields): TracedRun | undefined {
  const [start = NaN, end = NaN, exitCode] = [line.start, line.end, line.exitCode].map(asNumber);
  const cksum = asText(line.cksum);
  if (!cksum || exitCode === undefined || !(start <= end)) return undefined;
  return { cksum, endMs: Math.floor(end * 1000), durationMs: Math.round((end - start) * 1000), exitCode };
}

/** What `cksum` prints, the one digest that every system with a shell has. Node's CRC-32 is another. */
export function cksum(text: string): string {
  const bytes = [...Buffer.from(text)];
  const { length } = bytes;
  for (let rest = length; rest > 0; rest >>>= 8) bytes.push(rest & 0xff);
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c11db7 : crc << 1;
  }
  return `${~crc >>> 0} ${length}`;
}
