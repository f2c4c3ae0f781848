// The files that a session's calls have named, by its activity log. Asking git takes too long in a large repository.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Envelope } from '../../../hosts/envelope';
import { attempt } from '../../../platform/errors';
import { TACKLE_FOLDER } from '../../../platform/layout';
import { LineReader } from '../../../platform/line-reader';
import { isInside, projectRelative, resolveSymlinks } from '../../../platform/paths';
import { parseEntry } from '../../../sessions/activity/entry';
import { logPath } from '../../../sessions/activity/log-files';
import { keyOf } from '../../../sessions/store';
import { effectsOfCall } from '../files/writes';

export interface Touched {
  /** With the time of each one's last change. */
  readonly files: readonly { readonly path: string; readonly timeMs: number }[];
  /** Where in the log to go on from next time. */
  readonly offset?: number;
}

export function touchedFiles(event: Envelope, from = 0): Touched {
  const [project, cwd] = [resolveSymlinks(event.projectPath), resolveSymlinks(event.payload.cwd)];
  const named = new Set<string>();
  let offset = from;
  const lines = new LineReader(
    logPath(project, keyOf(event)),
    (line, at) => ((offset = at), parseEntry(line)),
    from,
  );
  attempt(() => {
    do
      lines.read(({ payload }) => {
        for (const { files, names } of payload.calls.flatMap((call) => effectsOfCall(call, project) ?? []))
          for (const name of [...files, ...names]) named.add(resolve(cwd, name)).add(resolve(project, name));
      });
    while (lines.isBehind);
  });
  const files = [...named].sort().flatMap((file) => {
    const path = projectRelative(project, file);
    const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
    return stats && isInside(project, file) && !isInside(TACKLE_FOLDER, path)
      ? { path, timeMs: stats.ctimeMs }
      : [];
  });
  return { files, offset };
}
