import type { HookFinder } from './hook-finder';
import type { JoinedCall } from './join';
import { coveredMs, hookTime, turnTime, type RecordedTurn } from './recorded';
import { unaccountedIn, untimed } from './timing';
import { NO_TOTALS, type Totals, type TurnTotals } from './totals';
import type { Transcript } from './transcript';

/** A host takes this much for itself as a turn starts or ends. */
const OVERHEAD_MS = 250;

type Sum = Record<'toolsMs' | 'hooksMs' | 'waitingMs', number>;

const NOTHING: Sum = { toolsMs: 0, hooksMs: 0, waitingMs: 0 };

export function sumUp(calls: readonly JoinedCall[], transcript: Transcript, finder: HookFinder): Totals {
  if (transcript.calls.size + transcript.turns.size === 0) return totalsOfLog(calls);
  const [byTurn, byAgent] = [new Map<string | undefined, Sum>(), new Map<string | undefined, Sum>()];
  let doubtfulMs = 0;
  for (const { recorded, timing } of calls) {
    if (!recorded || !timing) continue;
    const agent = recorded.thread.agent?.id;
    add(byAgent, agent, timing);
    if (!agent) add(byTurn, recorded.turn, timing);
    if (!agent && timing.mayHideHooks) doubtfulMs += timing.toolsMs;
  }

  const usageOfTurn = transcript.usage.by(({ turn }) => turn);
  const turns = Array.from(transcript.turns.values(), (turn): TurnTotals => {
    const { id, startMs, modelMs, costUsd } = turn;
    const own = hooksOfTurn(turn, finder);
    const hooksMs = hookTime(turn.hooks) + (own.unaccounted?.durationMs ?? 0);
    add(byAgent, undefined, { ...NOTHING, hooksMs });
    const time = { modelMs, ...add(byTurn, id, { ...NOTHING, hooksMs }) };
    return { id, startMs, durationMs: turnTime(turn), usage: usageOfTurn(id, costUsd), time, ...own };
  });

  const usageOfAgent = transcript.usage.by(({ thread }) => thread.agent?.id);
  const agents = [...transcript.threads.values()].flatMap(({ agent, modelMs }) => {
    if (!agent) return [];
    const type = transcript.launches.get(agent.id)?.description.summary || agent.type;
    return {
      id: agent.id,
      type,
      usage: usageOfAgent(agent.id),
      time: { modelMs, ...(byAgent.get(agent.id) ?? NOTHING) },
    };
  });

  const { toolsMs, hooksMs, waitingMs } = byAgent.get(undefined) ?? NOTHING;
  // The host's own total for its tools tells how much of their seeming time went to silent hooks.
  const hiddenMs = Math.max(0, Math.min(doubtfulMs, toolsMs - (transcript.usage.final?.toolsMs ?? toolsMs)));
  return {
    usage: transcript.usage.session,
    time: {
      modelMs: transcript.threads.get(undefined)?.modelMs ?? 0,
      toolsMs: toolsMs - hiddenMs,
      hooksMs: hooksMs + hiddenMs,
      waitingMs: waitingMs + transcript.idleMs,
    },
    turns,
    agents,
    context: transcript.usage.context,
    hasDetail: true,
  };
}

function add<Key>(sums: Map<Key, Sum>, key: Key, { toolsMs, hooksMs, waitingMs }: Sum): Sum {
  let sum = sums.get(key);
  if (!sum) sums.set(key, (sum = { ...NOTHING }));
  sum.toolsMs += toolsMs;
  sum.hooksMs += hooksMs;
  sum.waitingMs += waitingMs;
  return sum;
}

function hooksOfTurn(turn: RecordedTurn, finder: HookFinder): Pick<TurnTotals, 'hooks' | 'unaccounted'> {
  const around = finder.aroundTurn();
  const hooks = finder.runsOf(turn.hooks, around);
  const { leadMs, requestMs = 0 } = turn;
  const traced = turn.hooks.filter(
    ({ isTraced, endMs }) => isTraced && endMs > requestMs - leadMs && endMs <= requestMs,
  );
  const gaps = [
    {
      durationMs: leadMs - hookTime(traced),
      endMs: turn.startMs + leadMs,
      hooks: untimed(around.before, hooks),
    },
    { durationMs: turn.trailMs, endMs: turn.endMs, hooks: untimed(around.after, hooks) },
  ];
  return { hooks, unaccounted: unaccountedIn(gaps, OVERHEAD_MS) };
}

function totalsOfLog(calls: readonly JoinedCall[]): Totals {
  const spans: [number, number][] = [];
  for (const { logged } of calls)
    if (logged?.durationMs && logged.agentId === null)
      spans.push([logged.startMs, logged.startMs + logged.durationMs]);
  return { ...NO_TOTALS, time: { ...NO_TOTALS.time, toolsMs: coveredMs(spans) } };
}
