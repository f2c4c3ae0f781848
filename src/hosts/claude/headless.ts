import { jsonValue } from '../../formats/json';
import { asFields, asNumber, asText } from '../../platform/unknown';

/** What a session sets for the commands that it runs, and what would tie a new session to it. */
export const SESSION_VARIABLES =
  /^(CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT)))$/;

/** The host's own account of a run, its subagents included. */
export interface Figures {
  readonly inputTokens: number;
  readonly cachedTokens: number;
  readonly outputTokens: number;
  readonly costUsd: number;
  readonly durationMs: number;
  readonly turns: number;
  /** Calls that would have needed the user's permission. */
  readonly denials: number;
  readonly answer: string;
  readonly isError: boolean;
}

/** For one prompt on standard input. It may edit files in its folder and start these skills, and gets no other new right. */
export function headlessArguments(skills: readonly string[]): string[] {
  return [
    ...['-p', '--output-format', 'json', '--permission-mode', 'acceptEdits', '--no-session-persistence'],
    ...(skills.length > 0 ? ['--allowedTools', skills.map((name) => `Skill(${name})`).join(',')] : []),
  ];
}

export function figuresIn(stdout: string): Figures | undefined {
  // With `verbose` in the user's settings, it prints every event.
  const result = [jsonValue(stdout)]
    .flat()
    .map(asFields)
    .findLast(({ type }) => type === 'result');
  if (!result) return undefined;
  const sum = (key: string): number =>
    Object.values(asFields(result.modelUsage)).reduce<number>(
      (total, usage) => total + (asNumber(asFields(usage)[key]) ?? 0),
      0,
    );
  return {
    inputTokens: sum('inputTokens') + sum('cacheCreationInputTokens'),
    cachedTokens: sum('cacheReadInputTokens'),
    outputTokens: sum('outputTokens'),
    costUsd: asNumber(result.total_cost_usd) ?? 0,
    durationMs: asNumber(result.duration_ms) ?? 0,
    turns: asNumber(result.num_turns) ?? 0,
    denials: [result.permission_denials ?? []].flat().length,
    answer: asText(result.result) ?? '',
    isError: result.is_error === true,
  };
}
