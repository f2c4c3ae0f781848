import { basename, join } from 'node:path';
import type { Fields } from '../../../platform/unknown';
import type { SampleRequest } from '../../simulator';
import type { ProjectContext } from '../../host';
import { SAMPLE, subjectFor } from '../../samples';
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
  { files: [file = 'example.txt'], skills, agents }: SampleRequest,
  project: string,
): Partial<Record<string, { input: Fields; response?: Fields }>> {
  const filePath = join(project, file);
  const written = {
    llmContent: `Successfully modified file: ${filePath}`,
    returnDisplay: {
      fileDiff: `-${before}\n+${after}\n`,
      fileName: basename(file),
      filePath,
      originalContent: before,
      newContent: after,
    },
  };
  return {
    run_shell_command: { input: { command: SAMPLE.command }, response: { llmContent: 'Output: (empty)' } },
    read_file: { input: { file_path: file }, response: { llmContent: before } },
    replace: {
      input: { file_path: file, old_string: before, new_string: after, instruction: prompt },
      response: written,
    },
    write_file: { input: { file_path: file, content: after }, response: written },
    grep_search: { input: { pattern: 'total' } },
    glob: { input: { pattern: '**/*' } },
    list_directory: { input: { dir_path: '.' } },
    activate_skill: { input: { name: skills[0] ?? 'review' } },
    invoke_agent: {
      input: { agent_name: agents[0], prompt: SAMPLE.task },
      response: { llmContent: [{ text: answer }] },
    },
  };
}
