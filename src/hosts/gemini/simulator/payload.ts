import { basename, join, resolve } from 'node:path';
import { isInside, projectRelative } from '../../../platform/paths';
import type { Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { SAMPLE, subjectFor } from '../../samples';
import type { SampleRequest } from '../../simulator';
import { hookFacts } from '../hook-facts';
import { homeOf } from '../survey';

const { before, after, prompt, answer } = SAMPLE;
const REQUEST = {
  llm_request: { model: 'gemini-2.5-pro', messages: [{ role: 'user', content: prompt }], config: {} },
};
const RESPONSE = {
  text: answer,
  candidates: [{ content: { role: 'model', parts: [answer] }, finishReason: 'STOP' }],
};

export function payload(sample: SampleRequest, { project, environment }: ProjectContext): Fields {
  const subject = subjectFor(sample, hookFacts);
  const { input = {}, response } = sampleCalls(sample, project)[subject ?? ''] ?? {};
  const call = { tool_name: subject, tool_input: input };
  const fields: Partial<Record<string, Fields>> = {
    BeforeTool: call,
    AfterTool: { ...call, tool_response: { llmContent: '', returnDisplay: '', ...response } },
    BeforeAgent: { prompt },
    AfterAgent: { prompt, prompt_response: answer, stop_hook_active: false },
    SessionStart: { source: subject },
    SessionEnd: { reason: subject },
    PreCompress: { trigger: subject },
    BeforeToolSelection: REQUEST,
    BeforeModel: REQUEST,
    AfterModel: { ...REQUEST, llm_response: RESPONSE },
    Notification: { notification_type: 'ToolPermission', message: 'A tool needs permission.', details: {} },
  };
  return {
    session_id: SAMPLE.session,
    transcript_path: join(homeOf(environment), '.gemini/tmp', basename(project), 'chats/session.jsonl'),
    cwd: project,
    hook_event_name: sample.event,
    timestamp: new Date().toISOString(),
    ...fields[sample.event],
  };
}

function sampleCalls(
  { files, skills, agents, argument, content = after }: SampleRequest,
  project: string,
): Partial<Record<string, { input: Fields; response?: Fields }>> {
  const filePath = resolve(project, argument ?? files[0] ?? 'example.txt');
  const file = isInside(project, filePath) ? projectRelative(project, filePath) : filePath;
  const written = {
    llmContent: `Successfully modified file: ${filePath}`,
    returnDisplay: {
      fileDiff: `-${before}\n+${content}\n`,
      fileName: basename(file),
      filePath,
      originalContent: before,
      newContent: content,
    },
  };
  return {
    run_shell_command: {
      input: { command: argument ?? SAMPLE.command },
      response: { llmContent: 'Output: (empty)' },
    },
    read_file: { input: { file_path: file }, response: { llmContent: before } },
    replace: {
      input: { file_path: file, old_string: before, new_string: content, instruction: prompt },
      response: written,
    },
    write_file: { input: { file_path: file, content }, response: written },
    grep_search: { input: { pattern: argument ?? 'total' } },
    glob: { input: { pattern: argument ?? '**/*' } },
    list_directory: { input: { dir_path: argument ?? '.' } },
    web_fetch: { input: { prompt: `Summarise ${argument ?? 'https://example.com/'}` } },
    google_web_search: { input: { query: argument ?? prompt } },
    activate_skill: { input: { name: argument ?? skills[0] ?? 'review' } },
    invoke_agent: {
      input: { agent_name: argument ?? agents[0], prompt: SAMPLE.task },
      response: { llmContent: [{ text: answer }] },
    },
  };
}
