import { asFields, asList, asText, type Fields } from '../../../platform/unknown';
import { accepts } from '../../shapes';
import { events } from './events';
import { group, handlers } from './handlers';
import { settings } from './settings';

/** What the host takes from a settings file: nothing, if a value is wrong or a guard is malformed. */
export function effectiveSettings(values: Fields): Fields {
  return hasSoundGuards(values) && accepts(settings, values) ? values : {};
}

export function hasSoundGuards(values: Fields): boolean {
  const guards = Object.entries(asFields(values.hooks)).flatMap(([event, entries]) =>
    events.get(event)?.strict && entries !== null ? [entries] : [],
  );
  return guards.every((entries) => Array.isArray(entries) && entries.every(isSoundEntry));
}

function isSoundEntry(entry: unknown): boolean {
  return accepts(group, entry) && asList(asFields(entry).hooks).every(isSoundHandler);
}

function isSoundHandler(handler: unknown): boolean {
  const shape = handlers.get(asText(asFields(handler).type) ?? '');
  return shape !== undefined && accepts(shape, handler);
}
