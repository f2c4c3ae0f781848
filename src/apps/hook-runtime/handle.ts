import { basename } from 'node:path';
import { adapterFor } from '../../hosts/adapters';
import type { Decision, Envelope } from '../../hosts/envelope';
import { currentEnvironment } from '../../platform/environment';
import type { Fields } from '../../platform/unknown';
import { shared } from './group';
import { BUNDLE, namedHost, noteFailure, noteFailureOf, probe, projectPath } from './script';
import { parseInput, readInput, writeAnswer } from './stdio';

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
  const script = basename(process.argv[1] ?? '');
  const answer = answerEvent(script, handler).catch((error: unknown) => noteFailureOf(script, error));
  if (shared.tackleGroup) shared.tackleGroup.add(answer);
  else void answer.then(writeAnswer);
}

async function answerEvent(script: string, handler: Handler): Promise<Fields> {
  // The start of this process is as near to the event as a hook can tell.
  const receivedAt = new Date(Date.now() - process.uptime() * 1000).toISOString();
  const input = parseInput(shared.tackleGroup ? await shared.tackleGroup.input : readInput());
  const adapter = adapterFor(input, namedHost);
  const reading = adapter?.read(input, currentEnvironment().variables);
  if (!adapter || !reading) return {};
  const { event, providerRef, payload } = reading;
  // The doctor only wants to know that the event gets this far.
  if (probe === providerRef) return { probed: { [script]: event } };
  const envelope = {
    schemaVersion: 1,
    provider: adapter.provider,
    event,
    providerRef,
    projectPath,
    receivedAt,
    payload,
  } as const;
  if (shared.tackleGroup) shared.tackleGroup.event = envelope;
  const decision = (await handler(envelope)) ?? observe();
  // Only the guard can block a call. From any other script, the reason is advice.
  const isAllowed = decision.action !== 'deny' || BUNDLE === 'guard';
  return adapter.answer(isAllowed ? decision : replace(decision.text), event);
}
