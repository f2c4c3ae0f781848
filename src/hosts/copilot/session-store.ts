import { basename, join } from 'node:path';
import { filesMatching } from '../../platform/list-files';
import { isInsideAny, resolveSymlinks } from '../../platform/paths';
import { hasExited } from '../../platform/pid';
import { asFields, asText } from '../../platform/unknown';
import { headReader, type SessionStore } from '../session-store';
import { sessionsFolder } from './config-folder';
import { spelledFor } from './simulator/payload';

const folderIn = headReader(({ type, data }) => {
  const cwd = type === 'session.start' && asText(asFields(asFields(data).context).cwd);
  return cwd ? resolveSymlinks(cwd) : undefined;
});

export const sessionStore: SessionStore = {
  silence: 'Copilot does not record which of its hooks have run.',

  evidenceMarker: /"type":"(skill\.invoked(_ref)?|subagent\.started)"/,

  sessions: (folders, environment) =>
    filesMatching(sessionsFolder(environment), /^[^.]/).flatMap((own) => {
      const path = join(own, 'events.jsonl');
      const folder = folderIn(path);
      return folder && isInsideAny(folders, folder, environment)
        ? { session: basename(own), folder, files: [{ path }] }
        : [];
    }),

  // A process takes its lock with it, unless it is killed.
  stateOf(session, environment) {
    const locks = filesMatching(join(sessionsFolder(environment), session), /^inuse\.\d+\.lock$/);
    const pids = locks.map((path) => Number(basename(path).split('.')[1]));
    return pids.length > 0 && pids.every(hasExited) ? 'gone' : undefined;
  },

  hookInput: ({ event, stored, call, result }) =>
    spelledFor(event, {
      sessionId: stored.session,
      timestamp: Date.now(),
      cwd: stored.folder,
      toolName: call.tool,
      toolArgs: call.input,
      ...(result &&
        (event.endsWith('Failure')
          ? { error: result.output }
          : { toolResult: { resultType: 'success', textResultForLlm: result.output } })),
    }),
};
