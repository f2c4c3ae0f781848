// Lines of an activity log, for tests of what reads it.

export const callOf = (id, fields) => ({ id, tool: 'Read', files: [], summary: '', ...fields });

export function entry(event, timeMs, payload) {
  const receivedAt = new Date(Date.UTC(2026, 0, 1) + timeMs).toISOString();
  return {
    schemaVersion: 1,
    provider: 'claude',
    event,
    providerRef: 's',
    projectPath: '/p',
    receivedAt,
    payload: { calls: [], ...payload },
  };
}

/** The line for a call that has succeeded. */
export const doneLine = (id, timeMs = 0, fields = {}) =>
  `${JSON.stringify(entry('PostToolUse', timeMs, { calls: [callOf(id, { outcome: 'ok', durationMs: 0, ...fields })] }))}\n`;

export const logOf = (session) => `.tackle/state/activity/claude-${session}.jsonl`;
