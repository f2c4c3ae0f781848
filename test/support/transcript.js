// Transcripts in the form of Claude Code's, and a piped session that keeps one.
import { appendFileSync } from 'node:fs';
import { entry } from './entries.js';
import { PipedSession } from './hooks.js';

export const transcriptOf = ({ project }, session = 's') =>
  `~/.claude/projects/${project.replace(/[^a-zA-Z\d]/g, '-')}/${session}.jsonl`;

/** Times are those of the log's `entry`. */
export const record = (timeMs, fields) => ({ timestamp: entry('', timeMs).receivedAt, ...fields });
export const prompt = (timeMs, content) =>
  record(timeMs, { type: 'user', promptId: `p-${timeMs}`, message: { content } });
export const answer = (timeMs, message = { id: `m-${timeMs}`, stop_reason: 'end_turn' }) =>
  record(timeMs, {
    type: 'assistant',
    message: { usage: { input_tokens: 100, output_tokens: 10 }, ...message },
  });
export const callRecord = (timeMs, id, name, input) =>
  answer(timeMs, { id: `m-${id}`, content: [{ type: 'tool_use', id, name, input }] });
export const result = (timeMs, id, content, block, fields) =>
  record(timeMs, {
    type: 'user',
    message: { content: [{ type: 'tool_result', tool_use_id: id, content, ...block }] },
    ...fields,
  });

export class RecordedSession extends PipedSession {
  get transcript() {
    return this.sandbox.path(`~/${this.id}.jsonl`);
  }

  payload(event, fields) {
    return super.payload(event, { transcript_path: this.transcript, ...fields });
  }

  append(record) {
    appendFileSync(this.transcript, `${JSON.stringify({ timestamp: new Date(), ...record })}\n`);
  }

  ask(content) {
    this.append({ type: 'user', message: { content } });
  }

  answer() {
    this.append({ type: 'assistant', message: { content: 'Done.' } });
  }

  fail(error = 'rate_limit') {
    this.append({ type: 'assistant', isApiErrorMessage: true, error });
  }

  async begin(prompt, env) {
    await this.fire('SessionStart', { source: 'startup' }, env);
    this.ask(prompt);
    return this;
  }
}

/** The text of a transcript in which the model has just started these skills. */
export const skillUse = (cwd, ...names) =>
  names
    .map((skill, n) => ({ ...callRecord(0, `use-${n}`, 'Skill', { skill }), cwd, timestamp: new Date() }))
    .map((each) => `${JSON.stringify(each)}\n`)
    .join('');
