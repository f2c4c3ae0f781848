// The host runs a hook only while the user's config.toml holds its hash, under its file and position.
import { createHash } from 'node:crypto';
import type { Environment } from '../../platform/environment';
import { asNumber } from '../../platform/unknown';
import type { ItemRef } from '../host';
import { events } from './events';
import { commandOf } from './shell';

type Hook = NonNullable<ItemRef['hook']>;

const USUAL_SECONDS = 600;
const USUAL_CONTEXT_LIMIT = 2500;
const TAKE_CONTEXT = ['SessionStart', 'SubagentStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse'];

export function stateKey(path: string, { event, position }: Hook): string {
  return [path, snakeCase(event), ...position].join(':');
}

/** Of the hook as the host has understood it, with every object's keys in order. */
export function hashOf({ event, matcher, handler }: Hook, environment: Environment): string {
  const limit = asNumber(handler.additionalContextLimit);
  const understood = {
    additionalContextLimit: TAKE_CONTEXT.includes(event) && limit !== USUAL_CONTEXT_LIMIT ? limit : undefined,
    async: handler.async === true,
    command: commandOf(handler, environment),
    onFailure: handler.onFailure ?? undefined,
    statusMessage: handler.statusMessage ?? undefined,
    timeout: secondsFor(event, handler.timeout),
    type: 'command',
  };
  const identity = {
    event_name: snakeCase(event),
    hooks: [understood],
    matcher: events.get(event)?.matcher && matcher,
  };
  return `sha256:${createHash('sha256').update(JSON.stringify(identity)).digest('hex')}`;
}

export function secondsFor(event: string, timeout: unknown): number {
  const { graceSeconds = USUAL_SECONDS, maxSeconds = Infinity } = events.get(event) ?? {};
  return Math.min(maxSeconds, Math.max(1, asNumber(timeout) ?? graceSeconds));
}

function snakeCase(event: string): string {
  return event.replace(/\B(?=[A-Z])/g, '_').toLowerCase();
}
