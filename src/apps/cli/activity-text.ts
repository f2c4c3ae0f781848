import { clip, count, oneLine } from '../../platform/text';
import type { Recording } from '../../sessions/activity/mark';
import {
  formatDuration,
  formatHookOutcome,
  subjectOf,
  type Call,
  type HookRef,
  type NamedCall,
  type Session,
} from '../../sessions/activity/step';
import { summaryOf } from '../../sessions/activity/summary';
import { isCall, turnsOf, type TurnItem } from '../../sessions/activity/turns';
import type { SessionReader } from '../../sessions/steps/session-reader';
import type { StepContent } from '../../sessions/steps/shown';
import { formatCost, formatUsage, NO_TOTALS, type TimeSplit, type Totals } from '../../sessions/steps/totals';
import { cellsOf, headingOf } from './activity-output';
import { table } from './output';

const MAX_PROMPT = 80;

type WithHooks = Pick<Call, 'hooks' | 'unaccounted' | 'waitingMs'>;

export function listText(sessions: readonly Session[]): string {
  const rows = sessions.map(({ host, session, place, lastActiveMs, overview }) => [
    new Date(lastActiveMs).toLocaleString(),
    host,
    session,
    place,
    ...(overview
      ? [
          formatDuration(overview.durationMs),
          count(overview.calls, 'call'),
          formatCost(overview.usage),
          clip(overview.title ?? '', MAX_PROMPT),
        ]
      : []),
  ]);
  return table(rows).join('\n');
}

/** `shown` is the whole session, or its end. */
export function sessionText(reader: SessionReader, whole: Recording, shown: Recording): string {
  const totals = whole.totals ?? NO_TOTALS;
  const numbers = new Map<TurnItem, number>(whole.calls.map((call, index) => [call, index + 1]));
  const byId = new Map(totals.turns.map((turn) => [turn.id, turn]));
  const [isCut, fromMs] = [shown !== whole, shown.calls[0]?.startMs ?? 0];
  const shownCalls = new Set<TurnItem>(shown.calls);
  // A heading is a line of its own, which the columns ignore.
  const lines = turnsOf(whole.calls, whole.marks).flatMap(({ id, number, items, endMs }) => {
    const own = byId.get(id ?? '');
    const rows = items
      .filter((item) =>
        isCall(item) ? shownCalls.has(item) : item.kind !== 'task' && (!isCut || item.startMs >= fromMs),
      )
      .flatMap((item) => [
        [String(totals.hasDetail ? (numbers.get(item) ?? '') : ''), ...cellsOf(item)],
        ...(isCall(item) ? hookRows(item) : []),
      ]);
    if (!own || (isCut && endMs < fromMs)) return rows;
    const prompt = reader.heading(own.id, MAX_PROMPT);
    const figures = [
      formatDuration(own.durationMs),
      own.time.hooksMs && `hooks ${formatDuration(own.time.hooksMs)}`,
      formatUsage(own.usage),
    ];
    return [
      `\nTurn ${number}${prompt && `: ${prompt}`} (${figures.filter(Boolean).join('; ')})`,
      ...rows,
      ...hookRows(own),
    ];
  });
  const rows = table(lines.filter((line) => typeof line !== 'string')).values();
  const repeats = summaryOf(whole.calls).repeats.filter(({ isOver }) => !isOver);
  return [
    `${headingOf(reader.session)}: ${count(whole.calls.length, 'call')}`,
    ...totalsLines(totals),
    ...lines.map((line) => (typeof line === 'string' ? line : (rows.next().value ?? ''))),
    ...repeats.map(({ calls, last }) =>
      oneLine(`Failed ${calls.length} times in a row: ${last.tool} ${subjectOf(last)}`),
    ),
  ].join('\n');
}

export function stepText(
  call: NamedCall,
  { input, output, reason, changes, hookMessages }: StepContent,
): string {
  const said = (call.hooks ?? []).flatMap(({ name }, index) => {
    const message = hookMessages[index]?.trim();
    return message && message !== reason ? `${name}: ${message}` : [];
  });
  const sections = {
    Input: input,
    Reason: reason,
    Output: reason ? null : output,
    'Hooks said': said.join('\n'),
    Diff: changes.map(({ diff }) => diff).join('\n'),
  };
  const texts = Object.entries(sections).flatMap(([name, text]) =>
    text ? `${name}:\n${text.replaceAll('\r\n', '\n').trimEnd()}` : [],
  );
  return [
    table([['', ...cellsOf(call)], ...hookRows(call)]).join('\n'),
    ...(texts.length > 0 ? texts : ["The host's transcript has nothing on this call."]),
  ].join('\n\n');
}

function totalsLines({ hasDetail, time, usage, agents, context }: Totals): string[] {
  if (!hasDetail) return [];
  const [tokens, last] = [formatUsage(usage), context.at(-1)];
  const peak = context.reduce((most, point) => Math.max(most, point.tokens), 0);
  return [
    `Time: ${timeText(time)}`,
    ...(tokens ? [`Tokens: ${tokens}`] : []),
    ...(last
      ? [`Context: ${last.tokens.toLocaleString('en')} tokens, ${peak.toLocaleString('en')} at most`]
      : []),
    ...agents.map((agent) =>
      oneLine(
        `Subagent ${agent.type}: ${[timeText(agent.time), formatUsage(agent.usage)].filter(Boolean).join('; ')}`,
      ),
    ),
  ];
}

function timeText({ modelMs, toolsMs, hooksMs, waitingMs }: TimeSplit): string {
  return Object.entries({ model: modelMs, tools: toolsMs, hooks: hooksMs, 'waiting for you': waitingMs })
    .map(([name, ms]) => `${name} ${formatDuration(ms ?? 0)}`)
    .join(', ');
}

/** In the columns of a call's row, after its number. */
function hookRows({ hooks = [], unaccounted, waitingMs }: WithHooks): string[][] {
  const row = (outcome: string, ms: number | null, ...words: string[]): string[] => [
    '',
    '',
    outcome,
    ms === null ? '' : formatDuration(ms),
    '',
    ...words,
  ];
  const suspects = unaccounted?.hooks.map((hook) => `${hook.event} ${placed(hook)}`).join(', ');
  return [
    ...(waitingMs ? [row('', waitingMs, '└ waited', 'for you')] : []),
    ...hooks.map((hook) => row(formatHookOutcome(hook), hook.durationMs, `└ ${hook.event}`, placed(hook))),
    ...(unaccounted
      ? [row('', unaccounted.durationMs, '└ unaccounted', suspects ? `could be ${suspects}` : '')]
      : []),
  ];
}

function placed({ name, file, line }: HookRef): string {
  return file ? `${name} (${file}:${line ?? 1})` : name;
}
