import { writeSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { currentEnvironment } from '../../platform/environment';
import { recordFailure } from '../../sessions/activity/failures';
import { attempt } from '../../platform/errors';
import type { Fields } from '../../platform/unknown';
import { adapterFor } from '../../hosts/adapters';
import type { Decision, Envelope } from '../../hosts/envelope';
import { readInput } from './input';

const STDOUT = 1;
const { variables } = currentEnvironment();

// Unlike `__filename`, this is the path as the host named it, with no link resolved.
const [, script = '', namedHost, namedProject] = process.argv;
// The plugin runs the runtime's own copy of a script, and so names the project.
export const projectPath = namedProject ?? resolve(script, '../../..');

// From the moment that the runtime is loaded, so that it covers a slip anywhere in an edited script.
process.on('uncaughtException', noteFailure);

/** A script that its user has edited may well return nothing. */
type Handler = (event: Envelope) => Decision | undefined | Promise<Decision | undefined>;

export function observe(): Decision {
  return { action: 'observe' };
}

/** With nothing to say, it is the same as `observe`. */
export function replace(...texts: (string | undefined)[]): Decision {
  const text = texts.filter(Boolean).join('\n\n');
  return text ? { action: 'replace', text } : observe();
}

/** Notes a failure of `action` and goes on, so that one job of a hook does not cost it the others. */
export function survive(action: () => void): void {
  try {
    action();
  } catch (error) {
    noteFailure(error);
  }
}

/** Reads the host's event, and prints the handler's answer. Whatever fails, the host gets `{}` and exit code 0. */
export function handle(handler: Handler): void {
  void answerEvent(handler)
    .catch(noteFailure)
    .then((answer) => attempt(() => writeSync(STDOUT, `${JSON.stringify(answer ?? {})}\n`)));
}

async function answerEvent(handler: Handler): Promise<Fields> {
  // The start of this process is as near to the event as a hook can tell.
  const receivedAt = new Date(Date.now() - process.uptime() * 1000).toISOString();
  const input = readInput();
  const adapter = adapterFor(input, namedHost);
  const reading = adapter?.read(input, variables);
  if (!adapter || !reading) return {};
  const { event, providerRef, payload } = reading;
  // The doctor only wants to know that the event gets this far, and must leave no trace.
  if (variables.TACKLE_PROBE === providerRef) return { probed: event };
  const envelope = {
    schemaVersion: 1,
    provider: adapter.provider,
    event,
    providerRef,
    projectPath,
    receivedAt,
    payload,
  } as const;
  return adapter.answer((await handler(envelope)) ?? observe(), event);
}

export function noteFailure(error: unknown): undefined {
  if (!variables.TACKLE_PROBE) attempt(() => recordFailure(projectPath, basename(script), error));
}
