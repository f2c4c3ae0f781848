import type { HostId } from '../../hosts/registry';
import type { Judgement, Reply } from '../../hosts/simulator';
import { oneLine } from '../../platform/text';

/** What a hook did, and what its host would make of that. */
export interface HookRun extends Reply, Judgement {
  readonly name: string;
  readonly host: HostId;
  readonly event: string;
  /** Where the hook is defined, as `relative/path:line`. */
  readonly place: string;
  /** Whether the host would run it. If not, `outcome` is `proceed` whatever the hook has answered. */
  readonly runs: boolean;
  readonly durationMs: number;
}

export function runAsText(run: HookRun): string {
  const { name, event, place, exitCode, durationMs, verdict, warnings } = run;
  const ending = exitCode === null ? 'No exit code' : `Exit code ${exitCode}`;
  const texts = {
    'The model is told': run.toModel,
    'The user is shown': run.toUser,
    stdout: run.stdout,
    stderr: run.stderr,
  };
  return [
    `${oneLine(`${name} on ${event} (${place})`)}\n${ending} after ${durationMs} ms`,
    [verdict, ...warnings.map((warning) => `Warning: ${warning}`)].map(oneLine).join('\n'),
    ...textsOf(texts),
  ].join('\n\n');
}

/** Each text that is not empty, below its title. */
export function textsOf(texts: Record<string, string | undefined>): string[] {
  return Object.entries(texts).flatMap(([title, text]) =>
    text?.trim() ? `${title}:\n${indented(text)}` : [],
  );
}

export function indented(text: string): string {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => `  ${line}`)
    .join('\n');
}
