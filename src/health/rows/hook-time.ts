// What the hooks that the agent waits for add to a turn.
import { eventOf, type HookItem, type Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { itemReadings } from '../../analysis/inventory/readers';
import type { Host } from '../../hosts/host';
import { grouped } from '../../platform/grouped';
import { count } from '../../platform/text';
import { formatDuration } from '../../sessions/activity/step';
import { isAwaited } from '../../sessions/steps/hook-finder';

/** When a host waits for hooks. */
type Phase = 'sessionMs' | 'turnMs' | 'callMs';

/** A hook that a host waits for. */
export interface Wait {
  readonly item: HookItem;
  readonly phase: Phase;
}

/** On one host. Each is the most that they add, where matchers pick among them, and leaves out those not measured. */
export interface HookTime extends Record<Phase, number> {
  readonly host: Host;
  readonly measured: number;
  readonly notMeasured: number;
}

export function waitsOf(item: Item, inventory: Inventory): Wait[] {
  return itemReadings(item, inventory).flatMap(({ file, hook }) => {
    const phase = hook && phaseOf({ file, hook });
    return phase && isAwaited({ file, hook }, inventory) ? { item: { file, hook }, phase } : [];
  });
}

function phaseOf(item: HookItem): Phase | undefined {
  const [event, sequence] = [eventOf(item), item.file.host.simulator?.eventSequence];
  if (event.toLowerCase() === 'sessionstart') return 'sessionMs';
  const onPrompt = sequence?.typed?.occurrences('').filter(({ subject }) => subject === undefined) ?? [];
  if ([...onPrompt, ...(sequence?.turnEnd ?? [])].some((each) => each.event === event)) return 'turnMs';
  const onCall = sequence?.ofCall(undefined).filter(({ phase }) => phase === 'before' || phase === 'after');
  return onCall?.some((each) => each.event === event) ? 'callMs' : undefined;
}

export function hookTimesOf(
  waits: readonly Wait[],
  medianOf: (item: HookItem) => number | undefined,
): HookTime[] {
  return Array.from(
    grouped(waits, ({ item }) => [item.file.host]),
    ([host, own]) => {
      const time = { host, sessionMs: 0, turnMs: 0, callMs: 0, measured: 0, notMeasured: 0 };
      for (const onEvent of grouped(own, ({ item }) => [eventOf(item)]).values()) {
        const medians = onEvent.flatMap(({ item }) => medianOf(item) ?? []);
        // Most hosts run an event's hooks side by side.
        const combine = host.simulator?.chainsHooks ? (a: number, b: number) => a + b : Math.max;
        if (onEvent[0]) time[onEvent[0].phase] += medians.reduce((total, each) => combine(total, each), 0);
        time.measured += medians.length;
        time.notMeasured += onEvent.length - medians.length;
      }
      return time;
    },
  );
}

/** Such as "2.5 s a turn, up to 300 ms a tool call; 2 hooks not measured". */
export function formatHookTime({ sessionMs, turnMs, callMs, measured, notMeasured }: HookTime): string {
  const parts = [
    turnMs && `${formatDuration(turnMs)} a turn`,
    callMs && `up to ${formatDuration(callMs)} a tool call`,
    sessionMs && `${formatDuration(sessionMs)} as a session starts`,
  ].filter(Boolean);
  const missing =
    notMeasured > 0 && `${count(notMeasured, measured > 0 ? 'more hook' : 'hook')} not measured`;
  return [parts.join(', '), missing].filter(Boolean).join('; ') || formatDuration(0);
}
