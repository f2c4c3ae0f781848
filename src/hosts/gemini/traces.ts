import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { jsonValue } from '../../formats/json';
import { filesBelow } from '../../platform/list-files';
import { resolveSymlinks } from '../../platform/paths';
import { asFields, asList, asText } from '../../platform/unknown';
import type { Trace, TraceSource } from '../traces';
import { homeOf } from './survey';

export const geminiTraces: TraceSource = {
  silence: 'Gemini CLI keeps no record of hooks.',

  async files(project, environment) {
    const folder = join(homeOf(environment), '.gemini');
    const { projects } = asFields(
      jsonValue(await readFile(join(folder, 'projects.json'), 'utf8').catch(() => '')),
    );
    const name = asText(asFields(projects)[resolveSymlinks(project)]);
    return name ? filesBelow(join(folder, 'tmp', basename(name), 'chats'), '.jsonl') : [];
  },

  marker: /"(activate_skill|invoke_agent)"/,

  read: ({ toolCalls }) =>
    asList(toolCalls)
      .map(asFields)
      .flatMap(({ id, name: tool, args, status, timestamp }): Trace[] => {
        const name = asText(
          tool === 'activate_skill'
            ? asFields(args).name
            : tool === 'invoke_agent' && asFields(args).agent_name,
        );
        const kind = tool === 'activate_skill' ? 'skill' : 'agent';
        return name && status === 'success'
          ? [{ kind, name, id: asText(id), timeMs: Date.parse(asText(timestamp) ?? '') }]
          : [];
      }),
};
