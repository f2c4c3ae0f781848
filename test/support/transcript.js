// A piped session that also keeps a transcript, in the form of Claude Code's.
import { appendFileSync } from 'node:fs';
import { PipedSession } from './hooks.js';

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
