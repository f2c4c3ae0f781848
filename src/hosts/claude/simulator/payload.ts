import { basename, join } from 'node:path';
import type { Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { SAMPLE } from '../../samples';
import type { SampleRequest } from '../../simulator';
import { configFolder } from '../config-folder';
import { readCondition } from './condition';
import { sampleCall } from './sample-calls';
import { sampleSubject } from './sample-subject';

const PROMPT_ID = '00000000-0000-4000-8000-000000000001';
const AGENT_ID = 'a0000000000000000';
const MODEL = 'claude-opus-5-6';

const PROMPTED = { prompt_id: PROMPT_ID, permission_mode: 'default' };
const ASKED = { effort: { level: 'medium' }, model: MODEL, context_window: { context_window_size: 1000000 } };
const IN_TURN = { ...PROMPTED, ...ASKED };
const STOPPING = {
  ...IN_TURN,
  stop_hook_active: false,
  last_assistant_message: SAMPLE.answer,
  background_tasks: [],
  session_crons: [],
};
const SWITCHING = {
  prompt_id: PROMPT_ID,
  from_model: MODEL,
  source: 'command',
  context_tokens: 20000,
  prompt_cache_warm: true,
  cache_ttl: '5m',
  estimated_cache_write_usd: 0.1,
  pricing: 'catalog',
};
const TASK = { task_id: '1', task_subject: 'Fix the total', task_description: 'Round it to cents.' };

export function payload(sample: SampleRequest, context: ProjectContext): Fields {
  const { event, agent } = sample;
  const transcript = transcriptOf(context);
  return {
    session_id: SAMPLE.session,
    transcript_path: transcript,
    cwd: context.project,
    hook_event_name: event,
    ...(agent === undefined ? {} : { agent_id: AGENT_ID, agent_type: agent }),
    ...fieldsByEvent(sample, context, transcript)[event],
  };
}

function fieldsByEvent(
  sample: SampleRequest,
  context: ProjectContext,
  transcript: string,
): Partial<Record<string, Fields>> {
  const { project } = context;
  const subject = sampleSubject(sample);
  const tool = subject ?? 'Bash';
  const { pattern } = readCondition(sample.condition ?? '');
  const { input, response } = sampleCall(tool, pattern, sample, context);
  const request = { tool_name: tool, tool_input: input };
  const call = { ...request, tool_use_id: 'toolu_00000000000000000000000000000000' };
  const subagent = { agent_id: AGENT_ID, agent_type: subject };
  const command = subject ?? 'review';
  const elicitation = { mcp_server_name: subject ?? 'example', mode: 'form' };
  const modelSwitch = { ...SWITCHING, to_model: subject ?? MODEL, requested_model: subject ?? MODEL };
  return {
    PreToolUse: { ...IN_TURN, ...call },
    PostToolUse: { ...IN_TURN, ...call, tool_response: response, duration_ms: 12 },
    PostToolUseFailure: { ...IN_TURN, ...call, error: 'Exit code 1', is_interrupt: false, duration_ms: 12 },
    PostToolBatch: { ...IN_TURN, tool_calls: [{ ...call, tool_response: 'Done.' }] },
    PermissionRequest: { ...IN_TURN, ...request, permission_suggestions: [] },
    PermissionDenied: { ...IN_TURN, ...call, reason: 'The user did not ask for this.' },
    PreSkillShellCommand: {
      ...IN_TURN,
      ...call,
      tool_input: { command: input.command },
      command_name: sample.skills[0] ?? 'review',
      command_source: 'projectSettings',
      invoked_by: 'user',
    },
    UserPromptSubmit: { ...PROMPTED, prompt: SAMPLE.prompt },
    UserPromptExpansion: {
      ...PROMPTED,
      expansion_type: 'slash_command',
      command_name: command,
      command_args: '',
      command_source: 'projectSettings',
      prompt: `/${command}`,
    },
    SessionStart: { source: subject },
    SessionEnd: { prompt_id: PROMPT_ID, reason: subject },
    Setup: { trigger: subject },
    Stop: STOPPING,
    StopFailure: { prompt_id: PROMPT_ID, ...ASKED, error: subject, last_assistant_message: 'API Error' },
    Interrupt: PROMPTED,
    SubagentStart: { prompt_id: PROMPT_ID, ...subagent },
    SubagentStop: { ...STOPPING, ...subagent, agent_transcript_path: transcript },
    PreCompact: { prompt_id: PROMPT_ID, trigger: subject, custom_instructions: null },
    PostCompact: { prompt_id: PROMPT_ID, trigger: subject, compact_summary: 'The total was fixed.' },
    PreModelSwitch: modelSwitch,
    PostModelSwitch: modelSwitch,
    Notification: { message: 'Claude is waiting for your input', notification_type: subject },
    MessageDisplay: {
      prompt_id: PROMPT_ID,
      turn_id: PROMPT_ID,
      message_id: PROMPT_ID,
      index: 0,
      final: true,
      delta: SAMPLE.answer,
    },
    TeammateIdle: { teammate_name: 'reviewer', team_name: basename(project) },
    TaskCreated: { prompt_id: PROMPT_ID, ...TASK },
    TaskCompleted: { prompt_id: PROMPT_ID, ...TASK },
    Elicitation: { ...elicitation, message: 'Which account?', requested_schema: { type: 'object' } },
    ElicitationResult: { ...elicitation, action: 'accept', content: {} },
    ConfigChange: { source: subject, file_path: join(project, '.claude/settings.json') },
    WorktreeCreate: { name: 'dry-run' },
    WorktreeRemove: { worktree_path: join(project, '.claude/worktrees/dry-run') },
    InstructionsLoaded: {
      file_path: join(project, 'CLAUDE.md'),
      memory_type: 'Project',
      load_reason: subject,
    },
    CwdChanged: { prompt_id: PROMPT_ID, old_cwd: project, new_cwd: project },
    FileChanged: { file_path: join(project, subject ?? '.env'), event: 'change' },
    DirectoryAdded: { directory: project, source: subject ?? 'slash_command' },
  };
}

/** The project's latest transcript, so that a hook which reads it finds one. */
function transcriptOf({ project, environment, disk }: ProjectContext): string {
  const folder = join(configFolder(environment), 'projects', project.replace(/[^a-z\d]/gi, '-'));
  const changedAt = (name: string): number => disk.stat(join(folder, name))?.mtimeMs ?? 0;
  const [latest = `${SAMPLE.session}.jsonl`] = disk
    .list(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .sort((a, b) => changedAt(b) - changedAt(a));
  return join(folder, latest);
}
