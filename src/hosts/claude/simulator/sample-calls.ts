// A harmless call of each common tool, with what the tool answers. All file contents are made up.
import { basename, join } from 'node:path';
import type { Fields } from '../../../platform/unknown';
import type { ProjectContext } from '../../host';
import { SAMPLE } from '../../samples';
import type { SampleRequest } from '../../simulator';
import { coversPath, FILE_TOOLS } from './condition';

export interface SampleCall {
  readonly input: Fields;
  readonly response: unknown;
}

const [BEFORE, AFTER] = [`${SAMPLE.before}\n`, `${SAMPLE.after}\n`];
const QUERY = 'rounding of money';

/** `pattern` is the part of the hook's `if` that the call must meet. */
export function sampleCall(
  tool: string,
  pattern: string | undefined,
  sample: SampleRequest,
  context: ProjectContext,
): SampleCall {
  const { argument, content = AFTER } = sample;
  const file = fileFor(FILE_TOOLS.includes(tool) ? pattern : undefined, sample, context);
  const filePath = argument ?? join(context.project, file);
  const written = { filePath, structuredPatch: [], userModified: false };
  switch (tool) {
    case 'Bash':
    case 'PowerShell':
      return {
        input: { command: argument ?? commandFor(pattern), description: 'Run a command' },
        response: { stdout: '', stderr: '', interrupted: false, isImage: false, noOutputExpected: false },
      };
    case 'Read':
      return {
        input: { file_path: filePath },
        response: {
          type: 'text',
          file: { filePath, content: BEFORE, numLines: 2, startLine: 1, totalLines: 2 },
        },
      };
    case 'Edit':
      return {
        input: { file_path: filePath, old_string: BEFORE, new_string: content, replace_all: false },
        response: {
          ...written,
          oldString: BEFORE,
          newString: content,
          originalFile: BEFORE,
          replaceAll: false,
        },
      };
    case 'Write':
      return {
        input: { file_path: filePath, content },
        response: { type: 'update', ...written, content, originalFile: BEFORE },
      };
    case 'NotebookEdit':
      return {
        input: { notebook_path: filePath, cell_id: 'cell-0', new_source: content },
        response: { new_source: content, cell_type: 'code', language: 'python', edit_mode: 'replace' },
      };
    case 'Grep':
      return {
        input: { pattern: argument ?? 'total' },
        response: { mode: 'files_with_matches', filenames: [file], numFiles: 1, totalFiles: 1 },
      };
    case 'Glob':
      return {
        input: { pattern: argument ?? `**/${basename(file)}` },
        response: { filenames: [file], durationMs: 4, numFiles: 1, truncated: false },
      };
    case 'WebFetch': {
      const url =
        argument ?? `https://${pattern?.replace(/^domain:/, '').replaceAll('*', 'www') ?? 'example.com'}/`;
      return {
        input: { url, prompt: 'Summarise the page.' },
        response: { url, code: 200, codeText: 'OK', bytes: 512, result: 'An example.', durationMs: 90 },
      };
    }
    case 'WebSearch':
      return {
        input: { query: argument ?? QUERY },
        response: { query: QUERY, results: [], durationSeconds: 1 },
      };
    case 'Skill': {
      const skill = argument ?? pattern ?? sample.skills[0] ?? 'review';
      return { input: { skill }, response: { success: true, commandName: skill } };
    }
    case 'Agent': {
      const agentType = argument ?? pattern ?? sample.agents[0];
      return {
        input: { description: 'Find the total', prompt: SAMPLE.task, subagent_type: agentType },
        response: {
          status: 'completed',
          prompt: SAMPLE.task,
          agentType,
          content: [{ type: 'text', text: 'Done.' }],
        },
      };
    }
    default:
      return { input: {}, response: tool.startsWith('mcp__') ? [{ type: 'text', text: 'Done.' }] : {} };
  }
}

function commandFor(pattern = SAMPLE.command): string {
  return pattern.replace(/[: ]?\*$/, '').replaceAll('*', 'example');
}

/** A file of the project if one fits, else a name that does. */
function fileFor(pattern: string | undefined, { files }: SampleRequest, context: ProjectContext): string {
  if (pattern === undefined) return files[0] ?? 'README.md';
  return (
    files.find((file) => coversPath(pattern, file, context)) ??
    pattern.replaceAll('**/', '').replace(/\*+/g, 'example')
  );
}
