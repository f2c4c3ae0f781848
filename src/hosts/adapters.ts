import { Refusal } from '../platform/errors';
import type { Fields } from '../platform/unknown';
import type { Adapter } from './envelope';
import { ADAPTERS } from './generated/adapters';
import { UNREADABLE_INPUT } from './wire-format';

/** The adapter of the host that a hook's command names, or else of the one that sent `input`. None for another program's event. */
export function adapterFor(input: Fields, namedHost?: string): Adapter | undefined {
  const adapter = Object.values(ADAPTERS).find((each) =>
    namedHost ? each.provider === namedHost : each.recognises(input),
  );
  if (!adapter && !namedHost && !input.hook_event_name) throw new Refusal(UNREADABLE_INPUT);
  return adapter;
}
