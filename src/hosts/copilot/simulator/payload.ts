import { join, resolve } from 'node:path';
import { asFields, asText, type Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { callIn as sharedCallIn, SAMPLE, subjectFor } from '../../samples';
import type { CallSpec, SampleRequest } from '../../simulator';
import { sessionsFolder } from '../config-folder';
import { isClaudeSpelling, ownSpelling } from '../events';
import { hookFacts } from '../hook-facts';
import { CLAUDE_NAMES, ownName } from '../tool-names';

const { prompt, answer, before, after, session } = SAMPLE;

/** These send the same for both spellings. */
const ONE_PAYLOAD = ['permissionRequest', 'subagentStart', 'notification'];
const RENAMED: Partial<Record<string, string>> = {
  toolArgs: 'tool_input',
  response: 'last_assistant_message',
};

export function payload(sample: SampleRequest, context: ProjectContext): Fields {
  const own = fieldsOf(sample, context)[ownSpelling(sample.event)];
  return spelledFor(sample.event, {
    sessionId: session,
    timestamp: Date.now(),
    cwd: context.project,
    ...own,
  });
}

/** The host's own fields, as it sends them under this spelling of the event. */
export function spelledFor(event: string, fields: Fields): Fields {
  if (!isClaudeSpelling(event) || ONE_PAYLOAD.includes(ownSpelling(event))) return fields;
  const { tool_name: tool, tool_result: result, ...others } = inSnakeCase(fields);
  return {
    hook_event_name: event,
    ...others,
    timestamp: new Date().toISOString(),
    ...(typeof tool === 'string' && { tool_name: CLAUDE_NAMES.get(tool) ?? tool }),
    ...(result !== undefined && { tool_result: inSnakeCase(asFields(result)) }),
  };
}

export function callIn(sent: Fields): CallSpec | undefined {
  const tool = asText(sent.toolName ?? sent.tool_name);
  const { path, new_str, file_text, ...input } = asFields(sent.toolArgs ?? sent.toolInput ?? sent.tool_input);
  return sharedCallIn({
    tool_name: tool && ownName(tool),
    tool_input: { file_path: path, content: new_str ?? file_text, ...input },
  });
}

function inSnakeCase(fields: Fields): Fields {
  const snake = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [RENAMED[key] ?? snake(key), value]),
  );
}

function fieldsOf(
  sample: SampleRequest,
  { project, environment }: ProjectContext,
): Partial<Record<string, Fields>> {
  const subject = subjectFor(sample, hookFacts) ?? '';
  const toolName = ownName(subject);
  const toolArgs = sampleInputs(sample, project)[toolName] ?? {};
  const call = { toolName, toolArgs };
  const text = toolName === 'bash' ? '\n<shellId: 0 completed with exit code 0>' : before;
  const transcriptPath = join(sessionsFolder(environment), session, 'events.jsonl');
  const stop = { transcriptPath, stopReason: 'end_turn', stop_hook_active: false };
  const name = (sample.agent ?? subject) || sample.agents[0];
  const agent = {
    agentId: session.replace('0', '1'),
    agentType: name,
    agentName: name,
    agentDisplayName: name,
    parentAgentId: session,
  };
  const asked = toolArgs.path
    ? {
        toolName: 'edit',
        toolInput: { file_path: toolArgs.path, diff: `-${before}\n+${sample.content ?? after}\n` },
      }
    : { toolName, toolInput: toolName === 'bash' ? { command: toolArgs.command } : toolArgs };
  return {
    preToolUse: call,
    postToolUse: { ...call, toolResult: { resultType: 'success', textResultForLlm: text } },
    postToolUseFailure: { ...call, error: 'Path does not exist' },
    permissionRequest: { hookName: 'permissionRequest', ...asked, permissionSuggestions: [] },
    userPromptSubmitted: { prompt },
    userPromptTransformed: { prompt, transformedPrompt: prompt },
    agentStop: stop,
    sessionStart: { source: 'new', initialPrompt: prompt },
    sessionEnd: { reason: 'complete' },
    subagentStart: { transcriptPath, ...agent, agentDescription: SAMPLE.task },
    subagentStop: { ...stop, ...agent, response: answer },
    preCompact: { transcriptPath, trigger: subject, customInstructions: '' },
    errorOccurred: {
      error: { name: 'Error', message: 'rate_limit_error' },
      errorContext: 'model_call',
      recoverable: true,
    },
    notification: {
      hook_event_name: 'Notification',
      notification_type: subject,
      title: 'Permission needed',
      message: `Run command: ${SAMPLE.command}`,
    },
  };
}

function sampleInputs(
  { files, skills, agents, argument, content = after }: SampleRequest,
  project: string,
): Partial<Record<string, Fields>> {
  const path = resolve(project, argument ?? files[0] ?? 'example.txt');
  return {
    bash: { command: argument ?? SAMPLE.command, description: 'Run a command' },
    view: { path },
    edit: { path, old_str: before, new_str: content },
    create: { path, file_text: content },
    grep: { pattern: argument ?? 'total' },
    glob: { pattern: argument ?? '**/*' },
    web_fetch: { url: argument ?? 'https://example.com/' },
    web_search: { query: argument ?? prompt },
    skill: { skill: argument ?? skills[0] ?? 'review' },
    task: {
      description: 'Find the total',
      prompt: SAMPLE.task,
      agent_type: argument ?? agents[0],
      name: 'finder',
    },
  };
}
