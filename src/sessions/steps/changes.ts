import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { unifiedDiff } from '../../formats/diff';
import type { FileEdit } from '../../hosts/transcript';
import { attempt } from '../../platform/errors';
import { gitStatus } from '../../platform/git/status';
import type { RecordedCall } from './recorded';
import type { FileDiff } from './shown';

const GIT_TIMEOUT_MS = 5000;
/** A file's time comes from a coarser clock. */
const CLOCK_MS = 20;

export function changeOf(edit: FileEdit, file: string): FileDiff {
  if (!('hunks' in edit)) return diffOf(file, edit.before, edit.after, edit.isPartial ?? false);
  const side = (sign: string): string =>
    edit.hunks
      .split('\n')
      .flatMap((line, index) =>
        line.startsWith('@@')
          ? index > 0
            ? '…'
            : []
          : line.startsWith(sign) || line.startsWith(' ')
            ? line.slice(1)
            : [],
      )
      .join('\n');
  const diff = `--- a/${file}\n+++ b/${file}\n${edit.hunks.trimEnd()}`;
  const [before, after] = [`${side('-')}\n`, `${side('+')}\n`];
  return { file, before, after, isPartial: true, line: firstDifference(before, after), diff };
}

/** One file's changes, in order, as one. */
export function combined(changes: readonly FileDiff[]): FileDiff | undefined {
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first || !last || first === last) return first;
  if (!first.isPartial && !last.isPartial) return diffOf(first.file, first.before, last.after, false);
  const side = (name: 'before' | 'after'): string =>
    changes.map((change) => change[name] ?? '').join('\n…\n');
  const diff = changes.map((change) => change.diff).join('\n');
  return { ...first, before: side('before'), after: side('after'), isPartial: true, diff };
}

/** The uncommitted files that were made or last written while one of these calls ran. It starts git. */
export function filesWrittenDuring(calls: readonly RecordedCall[], project: string): string[] {
  if (calls.length === 0) return [];
  const isDuring = (timeMs: number): boolean =>
    calls.some(
      ({ queuedMs, startMs = queuedMs, wasAsked, endMs = 0 }) =>
        timeMs >= (wasAsked ? startMs : queuedMs) - CLOCK_MS && timeMs <= endMs,
    );
  return (attempt(() => gitStatus(project, Date.now() + GIT_TIMEOUT_MS))?.dirty ?? []).filter((file) => {
    const stats = attempt(() => lstatSync(join(project, file)));
    return stats && (isDuring(stats.mtimeMs) || isDuring(stats.birthtimeMs));
  });
}

function diffOf(file: string, before: string | null, after: string | null, isPartial: boolean): FileDiff {
  const side = (text: string | null, prefix: string): { label: string; text: string } => ({
    label: text === null ? '/dev/null' : `${prefix}/${file}`,
    text: text ?? '',
  });
  const diff = unifiedDiff(side(before, 'a'), side(after, 'b'));
  return { file, before, after, isPartial, line: firstDifference(before ?? '', after ?? ''), diff };
}

function firstDifference(before: string, after: string): number {
  const old = before.split('\n');
  const lines = after.split('\n');
  const index = lines.findIndex((line, number) => line !== old[number]);
  return index < 0 ? lines.length : index + 1;
}
