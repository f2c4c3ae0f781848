import { lstatSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CallEvent } from '../../hosts/transcript';
import { attempt } from '../../platform/errors';
import { describeCall, loggedName } from '../activity/metadata';
import type { Call } from '../activity/step';
import type { Description } from './recorded';

/** Some file systems keep times to the second. */
export const ROUNDING_MS = 1000;
const MAX_READ = 2000;
const MAX_TARGETS = 20;
const WRITES = /(?:>>?|(?:^|[\s;&|(])(?:touch|tee|cp|mv|sed -i\S*)\s)([^;&|<>\n]+)/g;
const WORD = /"([^"]+)"|'([^']+)'|(\S+)/g;

/** What the log would say of a call, unless it has said it. */
export function describe(call: CallEvent, project: string, folder: string, logged?: Call): Description {
  const cwd = resolve(folder, call.cwd ?? '.');
  const { files, summary } =
    logged ?? describeCall({ ...call, files: call.files.map((file) => resolve(cwd, file)) }, project, cwd);
  const signature = call.files.length > 0 ? undefined : hashOf(call.command ?? JSON.stringify(call.input));
  return { files, summary, signature, targets: call.command ? targetsOf(call.command, cwd) : undefined };
}

/** Those of a command's targets that were indeed written, then or since. */
export function filesWritten(
  { targets }: Description,
  project: string,
  startMs: number,
): string[] | undefined {
  const written = targets?.filter((path) => {
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    return stats?.isFile() && Math.max(stats.mtimeMs, stats.ctimeMs) >= startMs;
  });
  return written?.length ? written.map((path) => loggedName(project, path)) : undefined;
}

function targetsOf(command: string, cwd: string): string[] | undefined {
  const names = Array.from(command.slice(0, MAX_READ).matchAll(WRITES)).flatMap(([whole, rest = '']) => {
    const words = Array.from(rest.matchAll(WORD), ([, ...forms]) => forms.find(Boolean) ?? '');
    return whole.startsWith('>')
      ? words.slice(0, 1)
      : /\b(touch|tee)\s/.test(whole)
        ? words
        : words.slice(-1);
  });
  return names.length > 0
    ? [...new Set(names.slice(0, MAX_TARGETS).map((name) => resolve(cwd, name)))]
    : undefined;
}

function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash >>> 0;
}
