// The handlers that this release wires: one for each event, whatever the number of its scripts.
import type { Host } from '../../hosts/host';
import { USUAL_TIMEOUT_SECONDS, type Trigger } from '../../hosts/wiring';
import type { Fields } from '../../platform/unknown';
import { COMPONENTS, RUNNER, type Component } from './catalogue';

/** In the order in which a command names them. */
export const SCRIPT_IDS = COMPONENTS.flatMap(({ id, triggers }) => (triggers.length > 0 ? id : []));

/** By the host's name for the event. Where an event has several scripts, the handler names only this one. */
export function shippedHandlers(host: Host, component: Component, isNested = false): Record<string, Fields> {
  const own = ownHandlers(host, component, isNested);
  const shared = [...sharedTriggers(host)].flatMap(([name, trigger]) => {
    const command = { script: RUNNER.path, args: `${host.id} ${component.id}`, name, isNested };
    return name in own ? [[name, host.wiring.handler(command, trigger)] as const] : [];
  });
  return { ...own, ...Object.fromEntries(shared) };
}

/** The handlers that start a script by itself. */
export function ownHandlers(
  { id: args, wiring }: Host,
  { id: name, path: script, triggers }: Component,
  isNested: boolean,
): Record<string, Fields> {
  return Object.fromEntries(
    triggers.flatMap((trigger) => {
      const event = wiring.eventFor(trigger);
      return event ? [[event, wiring.handler({ script, args, name, isNested }, trigger)]] : [];
    }),
  );
}

/** One for each event that has several scripts, with the time that the slowest may take. */
export function sharedTriggers({ wiring }: Host): Map<string, Trigger> {
  const all = COMPONENTS.flatMap(({ triggers }) => triggers);
  return new Map(
    all.flatMap((trigger) => {
      const event = wiring.eventFor(trigger);
      const timeouts = all
        .filter((each) => wiring.eventFor(each) === event)
        .map(({ timeoutSeconds = USUAL_TIMEOUT_SECONDS }) => timeoutSeconds);
      return event && timeouts.length > 1
        ? [[event, { event: trigger.event, timeoutSeconds: Math.max(...timeouts) }]]
        : [];
    }),
  );
}

/** The same handler or entry, with these scripts named in each command that starts the runner. */
export function withScripts(fields: Fields, { id: host }: Host, ids: readonly string[]): Fields {
  const names = new RegExp(`(\\b${host}["']?)(?: +(?:${SCRIPT_IDS.join('|')})(?![\\w-]))+`, 'g');
  const named = SCRIPT_IDS.filter((id) => ids.includes(id));
  return JSON.parse(JSON.stringify(fields), (_, value: unknown) =>
    typeof value === 'string' ? value.replace(names, ['$1', ...named].join(' ')) : value,
  ) as Fields;
}
