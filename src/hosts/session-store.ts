import type { Environment } from '../platform/environment';
import { attempt } from '../platform/errors';
import { LineReader } from '../platform/line-reader';
import { asFields, type Fields } from '../platform/unknown';
import type { Agent } from './envelope';
import type { CallEvent, ResultEvent } from './transcript';

/** A session of which a host has a transcript. */
export interface StoredSession {
  /** The id that hooks are told. */
  readonly session: string;
  /** The folder in which it started. */
  readonly folder: string;
  /** The main thread's, the earliest first, and then those of its subagents. */
  readonly files: readonly { readonly path: string; readonly agent?: Agent }[];
}

/** A call that was made, to give to a hook again. */
export interface Replay {
  readonly event: string;
  readonly stored: StoredSession;
  readonly call: CallEvent;
  /** Unset for an event that comes before the call. */
  readonly result?: ResultEvent;
  readonly agent?: Agent;
}

/** Where a host keeps its transcripts. Unlike their format, hooks have no need of it. */
export interface SessionStore {
  /** Those that started in or below any of these folders, which have no links in their paths. It is asked twice a second. */
  sessions(folders: readonly string[], environment: Environment): StoredSession[];
  /** What the session's process is doing now, on a host that tells. */
  stateOf?(session: string, environment: Environment): 'working' | 'waiting' | 'gone' | undefined;
  /** What a hook got for a call. */
  hookInput?(replay: Replay): Fields;
  /** Why a hook may have run although there is no record of it. */
  readonly silence: string;
  /** Found in each line that tells of a hook, a skill, an agent or an occasion. */
  readonly evidenceMarker: RegExp;
}

/** Makes a function that finds something in the first megabyte of a transcript, and remembers it. */
export function headReader<T>(find: (record: Fields) => T | undefined): (path: string) => T | undefined {
  const known = new Map<string, T>();
  return (path) => {
    const parse = (line: string): T | undefined =>
      known.has(path) ? undefined : find(asFields(attempt((): unknown => JSON.parse(line.trim()))));
    // Most have it in their first lines.
    for (const sliceBytes of [32 * 1024, undefined]) {
      if (known.has(path)) break;
      attempt(() =>
        new LineReader(path, parse, 0, { sliceBytes, maxBytes: Infinity }).read((found) =>
          known.set(path, found),
        ),
      );
    }
    return known.get(path);
  };
}

/** In the fields that most hosts use. */
export function commonHookInput({ event, stored, call, result, agent }: Replay): Fields {
  return {
    session_id: stored.session,
    transcript_path: stored.files[0]?.path,
    cwd: call.cwd ?? stored.folder,
    hook_event_name: event,
    ...(agent && { agent_id: agent.id, agent_type: agent.type }),
    tool_name: call.tool,
    tool_input: call.input,
    tool_use_id: call.id,
    ...(result && { tool_response: result.response ?? result.output }),
  };
}
