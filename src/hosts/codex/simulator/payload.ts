import { join, resolve } from 'node:path';
import { isInside, projectRelative } from '../../../platform/paths';
import type { Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { callIn as anyCallIn, SAMPLE, subjectFor } from '../../samples';
import type { CallSpec, SampleRequest } from '../../simulator';
import { hookFacts } from '../hook-facts';
import { homeFolder } from '../layers';

const ID = '00000000-0000-4000-8000-000000000001';
const MODEL = { model: 'gpt-5.5' };
const IN_SESSION = { ...MODEL, permission_mode: 'default' };
const IN_TURN = { turn_id: ID, ...IN_SESSION };
const STOPPING = { ...IN_TURN, stop_hook_active: false, last_assistant_message: SAMPLE.answer };
const REQUEST = {
  kind: 'sampling',
  request_id: ID,
  attempt_number: 1,
  thread_id: SAMPLE.session,
  turn_id: ID,
  ...MODEL,
};
const USAGE = { input_tokens: 100, cached_input_tokens: 0, output_tokens: 10, total_tokens: 110 };

export function payload(sample: SampleRequest, context: ProjectContext): Fields {
  const { project, environment } = context;
  const transcript = join(homeFolder(environment), 'sessions', `rollout-${SAMPLE.session}.jsonl`);
  const subject = subjectFor(sample, hookFacts);
  const { response, ...request } = sampleCall(subject ?? 'Bash', sample, context);
  const call = { ...IN_TURN, ...request, tool_use_id: 'call_00000000000000000000000000000000' };
  const subagent = { agent_id: ID, agent_type: subject };
  const fields: Partial<Record<string, Fields>> = {
    PreToolUse: call,
    PermissionRequest: { ...IN_TURN, ...request },
    PostToolUse: { ...call, tool_response: response },
    UserPromptSubmit: { ...IN_TURN, prompt: SAMPLE.prompt },
    SessionStart: { ...IN_SESSION, source: subject },
    SessionEnd: { reason: subject },
    Stop: STOPPING,
    Interrupt: IN_TURN,
    SubagentStart: { ...IN_TURN, ...subagent },
    SubagentStop: { ...STOPPING, ...subagent, agent_transcript_path: transcript },
    PreCompact: { turn_id: ID, ...MODEL, trigger: subject },
    PostCompact: { turn_id: ID, ...MODEL, trigger: subject },
    PreModelRequest: REQUEST,
    PostModelRequest: {
      ...REQUEST,
      status: 'completed',
      error: null,
      token_usage: USAGE,
      response_id: 'resp_0',
    },
  };
  return {
    session_id: SAMPLE.session,
    transcript_path: transcript,
    cwd: project,
    hook_event_name: sample.event,
    ...fields[sample.event],
  };
}

/** A patch is about the first file that it names. */
export function callIn(payload: Fields): CallSpec | undefined {
  const call = anyCallIn(payload);
  if (call?.tool !== 'apply_patch') return call;
  const { argument: patch = '' } = call;
  const added = Array.from(patch.matchAll(/^\+(.*\n)/gm), ([, line]) => line);
  return { ...call, argument: /^\*{3} \w+ File: (.+)/m.exec(patch)?.[1], content: added.join('') };
}

function sampleCall(tool: string, sample: SampleRequest, { project, disk }: ProjectContext): Fields {
  const { files, agents, argument, content = SAMPLE.after } = sample;
  const path = resolve(project, argument ?? files[0] ?? 'example.txt');
  const file = isInside(project, path) ? projectRelative(project, path) : path;
  const isNew = tool === 'apply_patch' && argument !== undefined && !disk.isFile(path);
  const patch = [
    '*** Begin Patch',
    ...(isNew ? [`*** Add File: ${file}`] : [`*** Update File: ${file}`, '@@', `-${SAMPLE.before}`]),
    ...content
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `+${line}`),
    '*** End Patch',
  ];
  const calls: Partial<Record<string, Fields>> = {
    Bash: { tool_input: { command: argument ?? SAMPLE.command } },
    apply_patch: {
      tool_input: { command: patch.join('\n') },
      tool_target_is_remote: false,
      response: `Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n${isNew ? 'A' : 'M'} ${file}\n`,
    },
    spawn_agent: { tool_input: { agent_type: argument ?? agents[0], message: SAMPLE.task } },
  };
  return { tool_name: tool, tool_input: {}, response: '', ...calls[tool] };
}
