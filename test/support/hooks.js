// Fires a project's hooks as Claude Code would, through the very commands in its settings.
import { randomUUID } from 'node:crypto';

/** The commands that the project's settings run on `event`. */
export function wiredCommands(sandbox, event) {
  const groups = sandbox.readJson('.claude/settings.json').hooks?.[event] ?? [];
  return groups
    .flatMap(({ hooks }) => hooks.map(({ command }) => command))
    .filter((command) => command.includes('.tackle/hooks/'));
}

export function runCommand(sandbox, command, input, env) {
  return sandbox.run('/bin/sh', ['-c', command], {
    input,
    env: { CLAUDE_PROJECT_DIR: sandbox.project, ...env },
  });
}

/** One session of a host that is not there. */
export class PipedSession {
  constructor(sandbox, id = randomUUID()) {
    this.sandbox = sandbox;
    this.id = id;
    this.calls = 0;
  }

  payload(event, fields) {
    return {
      session_id: this.id,
      cwd: this.sandbox.project,
      prompt_id: 'turn-1',
      hook_event_name: event,
      ...fields,
    };
  }

  fire(event, fields, env) {
    const input = JSON.stringify(this.payload(event, fields));
    return Promise.all(
      wiredCommands(this.sandbox, event).map((command) => runCommand(this.sandbox, command, input, env)),
    );
  }

  /** What one of the scripts that share an event's command answers by itself. */
  async answerOf(script, event, fields, env) {
    const command = wiredCommands(this.sandbox, event)[0].replace(/(?<=" claude )[^;]+/, script);
    const input = JSON.stringify(this.payload(event, fields));
    return JSON.parse((await runCommand(this.sandbox, command, input, env)).stdout);
  }

  /** Starts a call, and returns the ways in which it can end. */
  async start(tool_name, tool_input, fields) {
    const call = { tool_name, tool_input, tool_use_id: `toolu_${++this.calls}`, ...fields };
    await this.fire('PreToolUse', call);
    return {
      succeed: (duration_ms = 5, more) =>
        this.fire('PostToolUse', { ...call, tool_response: {}, duration_ms, ...more }),
      fail: (duration_ms = 5, error = 'Exit code 1') =>
        this.fire('PostToolUseFailure', { ...call, error, duration_ms }),
    };
  }

  async call(tool, input, durationMs, fields) {
    await (await this.start(tool, input, fields)).succeed(durationMs);
  }
}
