// The files that a session's calls have named, by its activity log. Asking git takes too long in a large repository.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Envelope } from '../../../hosts/envelope';
import { attempt } from '../../../platform/errors';
import { TACKLE_FOLDER } from '../../../platform/layout';
import { LineReader } from '../../../platform/line-reader';
import { isInside, projectRelative, resolveSymlinks } from '../../../platform/paths';
import { parseEntry, type LoggedCall } from '../../../sessions/activity/entry';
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
  // A turn names the same file many times.
  const calls = new Map<string, LoggedCall>();
  let offset = from;
  const lines = new LineReader(
    logPath(project, keyOf(event)),
    (line, at) => ((offset = at), parseEntry(line)),
    from,
  );
  attempt(() => {
    do
      lines.read(({ payload }) => {
        for (const call of payload.calls) calls.set([call.tool, call.summary, ...call.files].join(), call);
      });
    while (lines.isBehind);
  });
  const given = [...calls.values()].flatMap((call) => effectsOfCall(call, project) ?? []);
  const named = new Set(
    given.flatMap(({ files, names }) => [
      ...files,
      ...names.flatMap((name) => [resolve(cwd, name), resolve(project, name)]),
    ]),
  );
  const files = [...named].sort().flatMap((file) => {
    const path = projectRelative(project, file);
    const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
    return stats && isInside(project, file) && !isInside(TACKLE_FOLDER, path)
      ? { path, timeMs: stats.ctimeMs }
      : [];
  });
  return { files, offset };
}
