// An agent that is not there: it changes files, and logs its calls at the very times that it makes them.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync } from 'node:fs';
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

  async call(fields, work, durationMs) {
    const call = { id: `call-${++this.calls}`, files: [], summary: '', ...fields };
    await sleep(TICK_MS);
    this.log('PreToolUse', call);
    const result = await work();
    this.log('PostToolUse', { ...call, outcome: 'ok', durationMs });
    await sleep(TICK_MS);
    return result;
  }

  async write(files) {
    for (const [name, text] of Object.entries(files)) {
      const path = this.sandbox.path(`${this.cwd}/${name}`);
      const named = [relative(this.sandbox.path(this.home), path)];
      await this.call({ tool: 'Write', files: named }, () => this.sandbox.write({ [path]: text }));
    }
  }

  /** With `meanwhile`, that happens in the command's place. */
  shell(command, meanwhile, durationMs) {
    const options = { cwd: this.sandbox.path(this.cwd), env: this.sandbox.variables };
    const run = meanwhile ?? (() => execFileSync('sh', ['-c', command], options));
    return this.call({ tool: 'Bash', summary: outlineCommand(command, options.cwd) }, run, durationMs);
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
