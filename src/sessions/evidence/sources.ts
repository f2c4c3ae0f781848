import { activityFolder } from '../activity/log-files';
import { filesBelow } from '../../platform/list-files';
import { asText } from '../../platform/unknown';
import { claudeTraces } from '../../hosts/claude/traces';
import { codexTraces } from '../../hosts/codex/traces';
import type { HostId } from '../../hosts/envelope';
import { geminiTraces } from '../../hosts/gemini/traces';
import type { TraceSource } from '../../hosts/traces';

export type SourceId = HostId | 'log';

export const SOURCES: Readonly<Record<SourceId, TraceSource>> = {
  claude: claudeTraces,
  codex: codexTraces,
  gemini: geminiTraces,
  // Each line of Tackle's own log shows that the hook which wrote it has run, on any host.
  log: {
    silence: '',
    files: (project) => filesBelow(activityFolder(project), '.jsonl'),
    marker: /"event"/,
    read: ({ event, receivedAt }) => [
      { kind: 'hook', event: asText(event) ?? '', timeMs: Date.parse(asText(receivedAt) ?? '') },
    ],
  },
};

/** Names the traces of one hook, skill or agent. */
export function traceKey(source: SourceId, kind: string, name: string, label = ''): string {
  return [source, kind, name, label].join('\0');
}

export function sourceOf(key: string): SourceId {
  return key.slice(0, key.indexOf('\0')) as SourceId;
}
