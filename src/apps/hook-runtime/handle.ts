import { writeSync } from 'node:fs';
import { currentEnvironment } from '../../platform/environment';
import { attempt } from '../../platform/errors';
import type { Fields } from '../../platform/unknown';
import { adapterFor } from '../../hosts/adapters';
import type { Decision, Envelope } from '../../hosts/envelope';
import { readInput } from './input';
import { BUNDLE, namedHost, noteFailure, probe, projectPath } from './script';

const STDOUT = 1;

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

export function deny(reason: string): Decision {
  return { action: 'deny', text: reason };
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
  const reading = adapter?.read(input, currentEnvironment().variables);
  if (!adapter || !reading) return {};
  const { event, providerRef, payload } = reading;
  // The doctor only wants to know that the event gets this far.
  if (probe === providerRef) return { probed: event };
  const envelope = {
    schemaVersion: 1,
    provider: adapter.provider,
    event,
    providerRef,
    projectPath,
    receivedAt,
    payload,
  } as const;
  const decision = (await handler(envelope)) ?? observe();
  // Only the guard can block a call. From any other script, the reason is advice.
  const isAllowed = decision.action !== 'deny' || BUNDLE === 'guard';
  return adapter.answer(isAllowed ? decision : replace(decision.text), event);
}
