import type { TranscriptEvent } from '../../../hosts/transcript';

export interface FailedCommand {
  readonly command: string;
  readonly exitCode?: number;
  readonly passedLater: boolean;
}

/** What a handoff takes from a session. Each list has the latest first, and none is redacted yet. */
export interface Recap {
  readonly prompts: readonly string[];
  readonly files: readonly string[];
  readonly failedCommands: readonly FailedCommand[];
}

/** `happenings` come with the latest first, so a call's ending is known before the call. */
export function recapOf(transcriptEvents: Iterable<TranscriptEvent>): Recap {
  const [prompts, files, passed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const endings = new Map<string, Extract<TranscriptEvent, { kind: 'ending' }>>();
  const failed = new Map<string, FailedCommand>();
  let goal: string | undefined;
  for (const transcriptEvent of transcriptEvents) {
    if (transcriptEvent.kind === 'prompt') prompts.add((goal = transcriptEvent.text));
    if (transcriptEvent.kind === 'ending') endings.set(transcriptEvent.id, transcriptEvent);
    if (transcriptEvent.kind !== 'edit' && transcriptEvent.kind !== 'command') continue;
    const { outcome, exitCode } = endings.get(transcriptEvent.id) ?? {};
    endings.delete(transcriptEvent.id);
    if (transcriptEvent.kind === 'edit') {
      if (outcome === 'ok') for (const file of transcriptEvent.files) files.add(file);
    } else if (outcome === 'ok') {
      passed.add(transcriptEvent.command);
    } else if (outcome === 'failed' && !failed.has(transcriptEvent.command)) {
      const { command } = transcriptEvent;
      failed.set(command, { command, exitCode, passedLater: passed.has(command) });
    }
  }
  // The first prompt stays the first, even if the user has repeated it.
  if (goal !== undefined && prompts.delete(goal)) prompts.add(goal);
  return {
    prompts: [...prompts],
    files: [...files],
    failedCommands: [...failed.values()],
  };
}
