// What a verdict is about, and the events and payloads that it comes to on one host.
import { HOSTS, capabilityOf } from '../../hosts';
import type { Host } from '../../hosts/host';
import { subjectIn } from '../../hosts/samples';
import type { CallSpec, EventOccurrence } from '../../hosts/simulator';
import { asFields, isFields, type Fields } from '../../platform/unknown';
import type { Inventory } from '../inventory/model';
import { callOn, formatCall } from './call';
import { payloadFor } from './payload';

/** A call from start to end, or one event. It may use any host's names. */
export interface Scenario {
  readonly call?: CallSpec;
  readonly event?: string;
  /** Fields in place of the sample's. */
  readonly payload?: Fields;
  /** Files to set up first, by their paths in the project. */
  readonly files?: ReadonlyMap<string, string>;
}

export function titleOf({ event, call }: Scenario): string {
  return [event, call && formatCall(call)].filter(Boolean).join(' of ');
}

/** The call that a scenario is about, as it is written. */
export function callOf({ call, payload = {} }: Scenario): CallSpec | undefined {
  if (call) return call;
  const readings = Object.values(HOSTS).flatMap(({ simulator, hookFacts }) => {
    const read = simulator?.callIn(payload);
    return read ? { read, isOwn: hookFacts.tools.has(read.tool) } : [];
  });
  return (readings.find(({ isOwn }) => isOwn) ?? readings[0])?.read;
}

/** None, where the host has no such tool or event. */
export function occurrencesOn(host: Host, scenario: Scenario): EventOccurrence[] {
  const { simulator, hookFacts } = host;
  const written = callOf(scenario);
  const call = written && callOn(host, written);
  if (!simulator || (written && !call)) return [];
  const ofCall = simulator.eventSequence.ofCall(call);
  if (scenario.event === undefined) return ofCall.filter(({ phase }) => phase);
  const event = hookFacts.events.has(scenario.event)
    ? scenario.event
    : hookFacts.eventsByOtherName.get(scenario.event);
  if (event === undefined) return [];
  const spellings = simulator.eventSequence.spellingsOf?.(event) ?? [event];
  return spellings.map((name) => ofCall.find((each) => each.event === name) ?? { event: name, call });
}

/** The host's sample for this occurrence, with the scenario's own fields over it. */
export function payloadAt(
  { event, subject, call }: EventOccurrence,
  scenario: Scenario,
  host: Host,
  inventory: Inventory,
): Fields {
  const sample = payloadFor(
    inventory,
    host,
    { event, matcher: '' },
    call && { ...call, tool: subject ?? call.tool },
  );
  const given = scenario.payload ?? {};
  const simulator = capabilityOf(host, 'simulator');
  const written = callOf(scenario);
  const isOwnCall = !written || written.tool === simulator.callIn(sample)?.tool;
  // The sample has the call's path in the host's form, and another host's fields for a call would mean nothing.
  const fields = Object.entries(given).filter(
    ([key]) => key !== 'hook_event_name' && (!key.startsWith('tool') || (isOwnCall && key in sample)),
  );
  return overlaid(sample, Object.fromEntries(fields), written?.argument);
}

/** What matchers are compared with, once the payload is known. */
export function withPayload(occurrence: EventOccurrence, payload: Fields, host: Host): EventOccurrence {
  if (!host.hookFacts.events.get(occurrence.event)?.aboutCall)
    return { event: occurrence.event, subject: subjectIn(payload) };
  const call = host.simulator?.callIn(payload);
  return { event: occurrence.event, subject: call?.tool, call };
}

/** Puts one folder in the place of another, in a text or in each text of a payload. */
export function movePaths<T>(value: T, from: string, to: string): T {
  const moved = (text: string): string =>
    text.split(from).reduce((result, rest) => result + (/^[\w.-]/.test(rest) ? from : to) + rest);
  return JSON.parse(JSON.stringify(value), (_, each: unknown) =>
    typeof each === 'string' ? moved(each) : each,
  ) as T;
}

function overlaid(sample: Fields, fields: Fields, argument: string | undefined): Fields {
  const entries = Object.entries(fields).map(([key, value]) => {
    if (isFields(value)) return [key, overlaid(asFields(sample[key]), value, argument)] as const;
    return [key, value === argument ? (sample[key] ?? value) : value] as const;
  });
  return { ...sample, ...Object.fromEntries(entries) };
}
