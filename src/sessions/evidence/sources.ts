import { existsSync } from 'node:fs';
import { HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import type { HostId } from '../../hosts/registry';
import type { StoredSession } from '../../hosts/session-store';
import { timeOf, type TranscriptEvent } from '../../hosts/transcript';
import type { Environment } from '../../platform/environment';
import { tracesFolder } from '../../platform/layout';
import { filesMatching } from '../../platform/list-files';
import { resolveSymlinks } from '../../platform/paths';
import { asText, type Fields } from '../../platform/unknown';
import { activityFolder } from '../activity/log-files';
import { tracedRunIn, traceFile } from './traced-runs';

export type SourceId = HostId | 'log' | 'traced';

/** What is on record of a hook, a skill or an agent. */
export type Trace = { readonly timeMs: number } & Extract<
  TranscriptEvent,
  { kind: 'hook' | 'skill' | 'agent' | 'occasion' }
>;

interface TraceSource {
  /** Why a hook may have run although there is no record of it. */
  readonly silence: string;
  files(project: string, environment: Environment): string[];
  /** Found in each line that is worth parsing. */
  readonly marker: RegExp;
  read(record: Fields): Trace[];
}

/** Each line of Tackle's own log shows that the hook which wrote it has run, on any host. */
const LOG: TraceSource = {
  silence: '',
  files: (project) => filesMatching(activityFolder(project), /\.jsonl$/),
  marker: /"event"/,
  read: ({ event, receivedAt }) => [
    { kind: 'hook', event: asText(event) ?? '', outcome: 'proceed', timeMs: timeOf(receivedAt) ?? 0 },
  ],
};

/** A hook's label is the `cksum` of its command. The transcript tells of its failures, with their cause. */
const TRACED: TraceSource = {
  silence: 'Trace Hooks measures it.',
  files: (project, environment) =>
    existsSync(tracesFolder(environment))
      ? Object.values(HOSTS).flatMap((host) =>
          (host.tracing ? sessionsOf(host, project, environment) : []).map(({ session }) =>
            traceFile(environment, host.id, session),
          ),
        )
      : [],
  marker: /"cksum"/,
  read(line) {
    const run = tracedRunIn(line);
    return run
      ? [
          {
            kind: 'hook',
            event: '',
            label: run.cksum,
            outcome: 'proceed',
            durationMs: run.durationMs,
            timeMs: run.endMs,
          },
        ]
      : [];
  },
};

export const SOURCES = Object.fromEntries([
  ...Object.values(HOSTS).map((host) => [host.id, sourceFor(host)]),
  ['log', LOG],
  ['traced', TRACED],
]) as Readonly<Record<SourceId, TraceSource>>;

function sessionsOf({ sessionStore }: Host, project: string, environment: Environment): StoredSession[] {
  return sessionStore?.sessions([resolveSymlinks(project)], environment) ?? [];
}

function sourceFor(host: Host): TraceSource {
  const { title, sessionStore, transcript } = host;
  return {
    silence: sessionStore?.silence ?? `Tackle does not read the records of ${title}.`,
    files: (project, environment) =>
      sessionsOf(host, project, environment).flatMap(({ files }) => files.map(({ path }) => path)),
    marker: sessionStore?.evidenceMarker ?? /$^/,
    read: (record) =>
      (transcript?.events(record) ?? []).flatMap((event) =>
        traceOf(event, event.timeMs ?? timeOf(record.timestamp) ?? 0),
      ),
  };
}

function traceOf(event: TranscriptEvent, timeMs: number): Trace | [] {
  switch (event.kind) {
    case 'call':
      return { kind: 'occasion', name: `:${event.tool}`, timeMs };
    case 'hook':
      // Without a label only a failure is worth keeping: it is that of a background hook.
      return event.label !== undefined || event.failure ? { ...event, message: undefined, timeMs } : [];
    case 'skill':
    case 'agent':
    case 'occasion':
      return { ...event, timeMs };
    default:
      return [];
  }
}

/** Names the traces of one hook, skill or agent. */
export function traceKey(source: SourceId, kind: string, name: string, label = ''): string {
  return [source, kind, name, label].join('\0');
}

export function sourceOf(key: string): SourceId {
  return key.slice(0, key.indexOf('\0')) as SourceId;
}
