import { activityFolder } from '../activity/log-files';
import { filesBelow } from '../../platform/list-files';
import { asText } from '../../platform/unknown';
import { HOSTS } from '../../hosts';
import type { HostId } from '../../hosts/registry';
import type { TraceSource } from '../../hosts/traces';

export type SourceId = HostId | 'log';

/** Each line of Tackle's own log shows that the hook which wrote it has run, on any host. */
const LOG: TraceSource = {
  silence: '',
  files: (project) => filesBelow(activityFolder(project), '.jsonl'),
  marker: /"event"/,
  read: ({ event, receivedAt }) => [
    { kind: 'hook', event: asText(event) ?? '', timeMs: Date.parse(asText(receivedAt) ?? '') },
  ],
};

export const SOURCES = Object.fromEntries([
  ...Object.values(HOSTS).map(({ id, title, traces }) => [id, traces ?? unread(title)]),
  ['log', LOG],
]) as Readonly<Record<SourceId, TraceSource>>;

function unread(title: string): TraceSource {
  const silence = `Tackle does not read the records of ${title}.`;
  return { silence, files: () => Promise.resolve([]), marker: /$^/, read: () => [] };
}

/** Names the traces of one hook, skill or agent. */
export function traceKey(source: SourceId, kind: string, name: string, label = ''): string {
  return [source, kind, name, label].join('\0');
}

export function sourceOf(key: string): SourceId {
  return key.slice(0, key.indexOf('\0')) as SourceId;
}
