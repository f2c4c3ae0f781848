import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { jsonValue } from '../../formats/json';
import { filesBelow } from '../../platform/list-files';
import { resolveSymlinks, isInside } from '../../platform/paths';
import { asFields, asList, asText } from '../../platform/unknown';
import type { TraceSource } from '../traces';
import { homeFolder } from './layers';

const MAX_SESSIONS = 2000;
const HEAD_BYTES = 4096;

/** The sessions of all projects lie together, and each says its folder as it starts. */
const folders = new Map<string, string>();

export const codexTraces: TraceSource = {
  silence: 'Codex CLI keeps no record of hooks.',

  async files(project, environment) {
    const all = await filesBelow(join(homeFolder(environment), 'sessions'), '.jsonl');
    const [root, own] = [resolveSymlinks(project), [] as string[]];
    for (const path of all.sort().slice(-MAX_SESSIONS)) {
      const folder = folders.get(path) ?? (await folderOf(path));
      if (folder) folders.set(path, folder);
      if (folder && isInside(root, folder)) own.push(path);
    }
    return own;
  },

  marker: /SKILL\.md/,

  // The host inserts a skill that the user names, and the model reads one that it picks.
  read({ timestamp, payload }) {
    const { role, content, item } = asFields(payload);
    const inserted =
      role === 'user' && /^<skill>\n<name>(.*)<\/name>/.exec(asText(asFields(asList(content)[0]).text) ?? '');
    const read = asList(asFields(item).parsed_cmd)
      .map(asFields)
      .flatMap(({ type, path }) =>
        type === 'read' ? (/([^\\/]+)[\\/]SKILL\.md$/.exec(asText(path) ?? '')?.[1] ?? []) : [],
      );
    const timeMs = Date.parse(asText(timestamp) ?? '');
    return (inserted ? inserted.slice(1) : read).map((name) => ({ kind: 'skill', name, timeMs }));
  },
};

async function folderOf(path: string): Promise<string | undefined> {
  const head = await text(createReadStream(path, { end: HEAD_BYTES })).catch(() => '');
  return asText(jsonValue(/"cwd":("(?:\\.|[^"\\])*")/.exec(head)?.[1] ?? ''));
}
