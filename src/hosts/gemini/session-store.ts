import { basename, join } from 'node:path';
import { grouped } from '../../platform/grouped';
import { filesMatching } from '../../platform/list-files';
import { isInsideAny } from '../../platform/paths';
import { readStateJson } from '../../platform/state-folder';
import { asFields, asText } from '../../platform/unknown';
import { commonHookInput, headReader, type SessionStore, type StoredSession } from '../session-store';
import { homeOf } from './survey';

const sessionIn = headReader(({ sessionId }) => asText(sessionId));

export const sessionStore: SessionStore = {
  silence: 'Gemini CLI keeps no record of hooks.',

  evidenceMarker: /"(activate_skill|invoke_agent)"/,

  sessions(folders, environment) {
    const own = join(homeOf(environment), '.gemini');
    const { projects } = asFields(readStateJson(join(own, 'projects.json')));
    return Object.entries(asFields(projects))
      .filter(([folder]) => isInsideAny(folders, folder, environment))
      .flatMap(([folder, name]) =>
        sessionsIn(join(own, 'tmp', basename(asText(name) ?? ''), 'chats'), folder),
      );
  },

  // Its hooks are told neither a call's id nor its subagent.
  hookInput: (replay) => ({
    ...commonHookInput({ ...replay, agent: undefined }),
    tool_use_id: undefined,
    timestamp: new Date().toISOString(),
  }),
};

function sessionsIn(chats: string, folder: string): StoredSession[] {
  const paths = filesMatching(chats, /\.jsonl$/).sort();
  return Array.from(
    grouped(paths, (path) => [sessionIn(path) ?? []].flat()),
    ([session, own]) => ({
      session,
      folder,
      files: [
        ...own.map((path) => ({ path })),
        ...filesMatching(join(chats, basename(session)), /\.jsonl$/).map((path) => ({
          path,
          agent: { id: basename(path, '.jsonl'), type: 'subagent' },
        })),
      ],
    }),
  );
}
