// An agent that is not there: it changes files, and logs its calls, and its host's transcript, at the very times that it makes them.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { outlineCommand } from '../../src/sessions/activity/command-outline.ts';

/** A file's time comes from a clock that ticks every few milliseconds. */
const TICK_MS = 20;

export class LoggedAgent {
  /** `cwd` is where it works, and `home` the project whose hooks log for it. */
  constructor(sandbox, id, { cwd = '.', home = cwd } = {}) {
    Object.assign(this, { sandbox, id, cwd, home, calls: 0 });
    this.env = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: id };
  }

  log(event, call) {
    const path = this.sandbox.path(`${this.home}/.tackle/state/activity/claude-${this.id}.jsonl`);
    const entry = { schemaVersion: 1, provider: 'claude', event, providerRef: this.id };
    const rest = { projectPath: this.sandbox.path(this.home), receivedAt: new Date().toISOString() };
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify({ ...entry, ...rest, payload: { calls: [call] } })}\n`);
  }

  transcribe(type, block, toolUseResult) {
    const cwd = this.sandbox.path(this.home);
    const path = this.sandbox.path(`~/.claude/projects/${cwd.replace(/[^a-z\d]/gi, '-')}/${this.id}.jsonl`);
    const record = { type, cwd, timestamp: new Date().toISOString(), message: { content: [block] } };
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify({ ...record, toolUseResult })}\n`);
  }

  async call({ input, response, outline = () => '', ...fields }, work, durationMs) {
    const call = { id: `call-${++this.calls}`, files: [], ...fields };
    await sleep(TICK_MS);
    this.transcribe('assistant', { type: 'tool_use', id: call.id, name: call.tool, input });
    this.log('PreToolUse', { ...call, summary: outline() });
    const result = await work();
    this.transcribe('user', { type: 'tool_result', tool_use_id: call.id, content: '' }, response);
    this.log('PostToolUse', { ...call, summary: outline(), outcome: 'ok', durationMs });
    await sleep(TICK_MS);
    return result;
  }

  async write(files) {
    for (const [name, content] of Object.entries(files)) {
      const path = this.sandbox.path(`${this.cwd}/${name}`);
      const was = existsSync(path) ? { originalFile: readFileSync(path, 'utf8') } : { type: 'create' };
      const call = {
        tool: 'Write',
        files: [relative(this.sandbox.path(this.home), path)],
        input: { file_path: path, content },
        response: { filePath: path, content, ...was },
      };
      await this.call(call, () => this.sandbox.write({ [path]: content }));
    }
  }

  /** With `meanwhile`, that happens in the command's place. */
  shell(command, meanwhile, durationMs) {
    const options = { cwd: this.sandbox.path(this.cwd), env: this.sandbox.variables };
    const run = meanwhile ?? (() => execFileSync('sh', ['-c', command], options));
    return this.call(
      { tool: 'Bash', input: { command }, outline: () => outlineCommand(command, options.cwd) },
      run,
      durationMs,
    );
  }

  /** Runs `tackle task …` through the skill's launcher. */
  task(...args) {
    const launcher = this.sandbox.path(`${this.home}/.claude/skills/tackle.cjs`);
    const options = { cwd: this.cwd, env: this.env };
    return this.shell(`tackle task ${args[0]}`, () =>
      this.sandbox.run('node', [launcher, 'task', ...args], options),
    );
  }
}
