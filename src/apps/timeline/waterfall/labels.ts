import { formatOutcome, STEP_STATUSES, type Call } from '../../../sessions/activity/step';
import { isCall } from '../../../sessions/activity/turns';
import { formatCost } from '../../../sessions/steps/totals';
import { isHookRow, type HookRow } from '../hook-rows';
import type { PartProps } from '../props';
import { isGroup, type Group, type TimelineRow } from '../rows';
import { IDLE_MS } from '../scale';
import {
  clock,
  counted,
  formatSpokenDuration,
  hookOutcome,
  phrase,
  titleOf,
  tokensIn,
  waitOf,
} from '../words';

/** What a screen reader says of a row, the most telling first. */
export function labelOf(row: TimelineRow, { view, digest: { repeatCounts, laneNames } }: PartProps): string {
  const when = [formatSpokenDuration(row.durationMs), `at ${clock.format(row.startMs)}`];
  if (isGroup(row)) {
    const name = row.isLane ? [`Subagent ${row.name}`] : [row.name, view.headings.get(row.id ?? '')];
    return phrase([...name, ...factsOf(row), ...when]);
  }
  if (isHookRow(row)) return phrase([...hookWords(row), when[0] || 'time not measured']);
  if (!isCall(row)) return phrase([row.title, row.status, ...when]);
  const repeats = repeatCounts.get(row.key) ?? 0;
  const agent = row.agentId !== null && `by ${laneNames.get(row.agentId) ?? row.agent ?? ''}`;
  return phrase([
    titleOf(row),
    formatOutcome(row),
    repeats > 1 && `${repeats} times in a row`,
    waitOf(row),
    agent,
    ...when,
  ]);
}

/** What a heading says after its name. */
export function factsOf({ calls, totals, idleMs }: Group): (string | false | undefined)[] {
  const hooksMs = totals?.time.hooksMs ?? 0;
  return [
    counted(calls.length, 'call'),
    ...troubleIn(calls),
    hooksMs > 0 && `hooks ${formatSpokenDuration(hooksMs)}`,
    totals && tokensIn(totals.usage),
    totals && formatCost(totals.usage),
    idleMs > IDLE_MS && `after ${formatSpokenDuration(idleMs)} idle`,
  ];
}

function troubleIn(calls: readonly Call[]): string[] {
  const others = calls.filter(({ status }) => status !== 'ok' && status !== 'running');
  return STEP_STATUSES.flatMap((status) => {
    const { length } = others.filter((call) => call.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
}

function hookWords({ run, refs }: HookRow): (string | false)[] {
  if (run) return [`Hook ${run.name}`, run.event, hookOutcome(run)];
  return ['Unaccounted time', refs.length > 0 && `could be ${refs.map(({ name }) => name).join(' or ')}`];
}
