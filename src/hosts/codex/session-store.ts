import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../platform/errors';
import { grouped } from '../../platform/grouped';
import { isInsideAny } from '../../platform/paths';
import { asFields, asText } from '../../platform/unknown';
import { commonHookInput, headReader, type SessionStore } from '../session-store';
import { homeFolder } from './layers';

const MAX_SESSIONS = 2000;

/** The threads of all projects lie together, and each says as it starts whose it is. */
const threadIn = headReader(({ type, payload }) => {
  const { id, session_id, parent_thread_id, cwd, agent_role } = asFields(payload);
  if (type !== 'session_meta' || typeof id !== 'string' || typeof cwd !== 'string') return undefined;
  const agent = parent_thread_id ? { id, type: asText(agent_role) ?? 'default' } : undefined;
  return { session: (agent && asText(session_id ?? parent_thread_id)) ?? id, folder: cwd, agent };
});

export const sessionStore: SessionStore = {
  silence: 'Codex CLI keeps no record of hooks.',

  evidenceMarker: /SKILL\.md/,

  sessions(folders, environment) {
    const parent = join(homeFolder(environment), 'sessions');
    const threads = (attempt(() => readdirSync(parent, { recursive: true, encoding: 'utf8' })) ?? [])
      .filter((name) => name.endsWith('.jsonl'))
      .sort()
      .slice(-MAX_SESSIONS)
      .flatMap((name) => {
        const path = join(parent, name);
        const thread = threadIn(path);
        return thread ? { ...thread, path } : [];
      });
    return [...grouped(threads, ({ session }) => [session])].flatMap(([session, all]) => {
      const files = all.toSorted((a, b) => Number(Boolean(a.agent)) - Number(Boolean(b.agent)));
      const folder = files[0]?.folder ?? '';
      return isInsideAny(folders, folder, environment) ? { session, folder, files } : [];
    });
  },

  hookInput: commonHookInput,
};
