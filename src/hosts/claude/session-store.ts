import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Environment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import { grouped } from '../../platform/grouped';
import { filesMatching } from '../../platform/list-files';
import { isInsideAny, pathKey } from '../../platform/paths';
import { hasExited } from '../../platform/pid';
import { readStateJson } from '../../platform/state-folder';
import { asFields, asNumber, asText } from '../../platform/unknown';
import { commonHookInput, headReader, type SessionStore, type StoredSession } from '../session-store';
import { configFolder } from './config-folder';

/** Past this the host cuts a folder's name, and adds a hash. */
const MAX_NAME = 200;

const folderIn = headReader(({ cwd }) => asText(cwd));
const startIn = headReader(({ timestamp }) => asText(timestamp));
const agentTypeIn = headReader(({ agentType }) => asText(agentType));

export const sessionStore: SessionStore = {
  silence: 'Claude Code keeps no record of a hook that succeeds silently.',

  evidenceMarker:
    /^(?!\{"type":"api-request).*?"(?:hook_|async_hook|stop_hook|tool_use"|sentAtMs|rowSource":"local|hookFraming|blocked_by_hook)/,

  // A subfolder's name, and so a worktree's, starts with the project's. So does a neighbour's: the transcript tells.
  sessions(folders, environment) {
    const starts = folders.map((folder) => dashed(folder).slice(0, MAX_NAME).toLowerCase());
    return filesMatching(join(configFolder(environment), 'projects'), /^/)
      .filter((path) => starts.some((start) => basename(path).toLowerCase().startsWith(start)))
      .flatMap((path) => withWholeSubagents(sessionsIn(path, folders, environment)));
  },

  stateOf,

  hookInput(replay) {
    const { tool_response, ...input } = commonHookInput(replay);
    return {
      ...input,
      ...(replay.event.endsWith('Failure') ? { error: replay.result?.output } : { tool_response }),
    };
  },
};

function dashed(folder: string): string {
  return folder.replace(/[^a-zA-Z\d]/g, '-');
}

function sessionsIn(parent: string, folders: readonly string[], environment: Environment): StoredSession[] {
  const names = new Set(attempt(() => readdirSync(parent)));
  const isNamedFor = (folder: string): boolean =>
    pathKey(dashed(folder), environment) === pathKey(basename(parent), environment);
  const namesake = folders.find(isNamedFor);
  return [...names].flatMap((name) => {
    if (!name.endsWith('.jsonl')) return [];
    const [path, session] = [join(parent, name), basename(name, '.jsonl')];
    const started = folderIn(path);
    const folder = started && isInsideAny(folders, started, environment) ? started : undefined;
    // A folder that was renamed along with its transcripts has its old path in them.
    const own = folder ?? (started && isNamedFor(started) ? undefined : namesake);
    if (!own) return [];
    return {
      session,
      folder: own,
      files: [{ path }, ...(names.has(session) ? subagentsIn(join(parent, session)) : [])],
    };
  });
}

/** A subagent that outlives `/clear` writes on in the next session's folder, but belongs to the one that started it. */
function withWholeSubagents(sessions: readonly StoredSession[]): StoredSession[] {
  const parts = grouped(
    sessions.flatMap(({ files }) => files),
    ({ agent }) => (agent ? [agent.id] : []),
  );
  const startOf = ({ path }: { path: string }): string => startIn(path) ?? '';
  return sessions.map((session) => ({
    ...session,
    files: session.files.flatMap((file) => {
      const others = (parts.get(file.agent?.id ?? '') ?? []).filter((other) => other !== file);
      if (others.some((other) => startOf(other) < startOf(file))) return [];
      const later = others.filter((other) => startOf(other) > startOf(file));
      return [file, ...later.sort((a, b) => startOf(a).localeCompare(startOf(b)))];
    }),
  }));
}

function subagentsIn(sessionFolder: string): StoredSession['files'] {
  const folder = join(sessionFolder, 'subagents');
  return (attempt(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? []).flatMap((name) => {
    const id = /^agent-(.+)\.jsonl$/.exec(basename(name))?.[1];
    if (!id) return [];
    const type = agentTypeIn(join(folder, dirname(name), `agent-${id}.meta.json`)) ?? 'subagent';
    return { path: join(folder, name), agent: { id, type } };
  });
}

/** Each of the host's processes keeps a file that says what it is doing. Old versions do not. */
function stateOf(session: string, environment: Environment): 'working' | 'waiting' | 'gone' | undefined {
  const folder = join(configFolder(environment), 'sessions');
  if (!existsSync(folder)) return undefined;
  const own = filesMatching(folder, /^\d+\.json$/)
    .map((path) => asFields(readStateJson(path)))
    .find(({ sessionId, pid }) => sessionId === session && !hasExited(asNumber(pid) ?? 0));
  return !own ? 'gone' : own.status === 'waiting' ? 'waiting' : 'working';
}
