// Lines of an activity log, for tests of what reads it.
import { createHash } from 'node:crypto';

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

export const linesOf = (entries) => entries.map((each) => `${JSON.stringify(each)}\n`).join('');

export const logOf = (session, host = 'claude') => `.tackle/state/activity/${host}-${session}.jsonl`;
export const HISTORY = '.tackle/state/workflow/history.jsonl';

/** The line for a run of the workflow. */
export const runLine = (timeMs, fields) =>
  linesOf([
    {
      time: entry('', timeMs).receivedAt,
      hook: 'taskComplete',
      status: 'success',
      durationMs: 5,
      actions: [],
      ...fields,
    },
  ]);

/** Steps of a long session, with lines as long and as varied as a host's. Step N has the summary `step N`. */
export function longSession(from, to) {
  const digest = (text) => createHash('sha1').update(text).digest('hex');
  const session = { providerRef: digest('session').slice(0, 36), projectPath: '/home/dev/projects/shop' };
  const entries = Array.from({ length: to - from }, (_, offset) => {
    const [index, turn] = [from + offset, Math.floor((from + offset) / 50)];
    const time = index * 1500 + turn * 120_000;
    const tool = ['Read', 'Edit', 'Bash', 'Grep', 'Read'][index % 5];
    const files = /Read|Edit/.test(tool) ? [`src/feature-${index % 37}/part-${index % 53}.ts`] : [];
    const call = { id: `toolu_${digest(`${index}`).slice(0, 24)}`, tool, files, summary: `step ${index}` };
    const end = { outcome: index % 23 === 7 ? 'failed' : 'ok', durationMs: (index * 37) % 900 };
    const payload = {
      agent:
        index % 50 >= 30 && index % 50 < 40
          ? { id: digest(`a${turn}`).slice(0, 17), type: 'reviewer' }
          : undefined,
      turn: digest(`t${turn}`).slice(0, 36),
      hostProcess: { pid: 4242, space: 'pid:[1]' },
    };
    return [
      entry('PreToolUse', time, { calls: [call], ...payload }),
      entry('PostToolUse', time + end.durationMs, { calls: [{ ...call, ...end }], ...payload }),
      ...(index % 50 === 49 ? [entry('Stop', time + 1000, payload)] : []),
    ];
  });
  return linesOf(entries.flat().map((each) => ({ ...each, ...session })));
}
