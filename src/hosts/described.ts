// The hosts say which events and tools they have (`npm run facts`). What each is for is written by hand.
import type { EventFacts } from './hook-facts';

const UNDESCRIBED = 'Tackle has no description of it.';

export function describedTools(
  names: readonly string[],
  descriptions: Readonly<Record<string, string>>,
): Map<string, string> {
  return new Map(names.map((name) => [name, descriptions[name] ?? UNDESCRIBED]));
}

/** In the order of the notes, which is that of their use. */
export function describedEvents(
  generated: Readonly<Record<string, Partial<EventFacts>>>,
  notes: Readonly<Record<string, EventFacts>>,
): Map<string, EventFacts> {
  const names = Object.keys({ ...notes, ...generated }).filter((name) => name in generated);
  return new Map(
    names.map((name) => [name, { description: UNDESCRIBED, ...notes[name], ...generated[name] }]),
  );
}
