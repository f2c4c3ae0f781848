import type { ResultEvent, TranscriptEvent } from '../../../hosts/transcript';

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

/** The events come with the latest first, so a call's result is known before the call. */
export function recapOf(transcriptEvents: Iterable<TranscriptEvent>): Recap {
  const [prompts, files, passed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const results = new Map<string, ResultEvent>();
  const failed = new Map<string, FailedCommand>();
  let goal: string | undefined;
  for (const event of transcriptEvents) {
    if (event.kind === 'prompt') prompts.add((goal = event.text));
    if (event.kind === 'result') results.set(event.id, event);
    if (event.kind !== 'call') continue;
    const { id, command, nature } = event;
    const { outcome, exitCode } = results.get(id) ?? {};
    results.delete(id);
    if (nature === 'edit' && outcome === 'ok') for (const file of event.files) files.add(file);
    if (command === undefined) continue;
    if (outcome === 'ok') passed.add(command);
    if (outcome === 'failed' && !failed.has(command))
      failed.set(command, { command, exitCode, passedLater: passed.has(command) });
  }
  // The first prompt stays the first, even if the user has repeated it.
  if (goal !== undefined && prompts.delete(goal)) prompts.add(goal);
  return {
    prompts: [...prompts],
    files: [...files],
    failedCommands: [...failed.values()],
  };
}
