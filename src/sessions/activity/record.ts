import { closeSync, constants, fstatSync, readSync, statSync, writeFileSync } from 'node:fs';
import type { Envelope } from '../../hosts/envelope';
import { isDryRun } from '../../platform/dry-run';
import { openStateFile, sessionKey } from '../../platform/state-folder';
import { logPath } from './log-files';
import { lateVerdicts, metadataOf } from './metadata';
import { sessionToLogIn } from './subagent-home';

const NEWLINE = 0x0a;
const QUIET_MS = 200;
/** A host may end a SessionEnd hook after 3 s. */
const MAX_WAIT_MS = 2000;

/** Adds an event to its session's log. One append-mode write is atomic, so hooks need no lock. */
export function record(event: Envelope): void {
  if (isDryRun()) return;
  const envelope = { ...event, providerRef: sessionToLogIn(event) };
  const entries = [...lateVerdicts(envelope), metadataOf(envelope)];
  const file = openStateFile(envelope.projectPath, logOf(envelope), constants.O_RDWR | constants.O_APPEND);
  try {
    writeFileSync(
      file,
      `${endsMidLine(file) ? '\n' : ''}${entries.map((entry) => JSON.stringify(entry)).join('\n')}\n`,
    );
  } finally {
    closeSync(file);
  }
}

/** Waits until the session's log stops growing, so that it is complete by the time that the host has gone. */
export async function waitForBackgroundHooks(envelope: Envelope): Promise<void> {
  const size = (): number | undefined => statSync(logOf(envelope), { throwIfNoEntry: false })?.size;
  for (let waited = 0; waited < MAX_WAIT_MS; waited += QUIET_MS) {
    const before = size();
    await new Promise((done) => setTimeout(done, QUIET_MS));
    if (size() === before) return;
  }
}

function logOf({ projectPath, provider, providerRef }: Envelope): string {
  return logPath(projectPath, sessionKey(provider, providerRef));
}

/** A line torn by a crash or a full disk must not take the next one with it. */
function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}
