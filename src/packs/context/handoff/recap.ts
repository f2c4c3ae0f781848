import type { Happening } from '../../../hosts/transcript';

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
export function recapOf(happenings: Iterable<Happening>): Recap {
  const [prompts, files, passed] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const endings = new Map<string, Extract<Happening, { kind: 'ending' }>>();
  const failed = new Map<string, FailedCommand>();
  let goal: string | undefined;
  for (const happening of happenings) {
    if (happening.kind === 'prompt') prompts.add((goal = happening.text));
    if (happening.kind === 'ending') endings.set(happening.id, happening);
    if (happening.kind !== 'edit' && happening.kind !== 'command') continue;
    const { outcome, exitCode } = endings.get(happening.id) ?? {};
    endings.delete(happening.id);
    if (happening.kind === 'edit') {
      if (outcome === 'ok') for (const file of happening.files) files.add(file);
    } else if (outcome === 'ok') {
      passed.add(happening.command);
    } else if (outcome === 'failed' && !failed.has(happening.command)) {
      const { command } = happening;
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
