import { jsonValue } from '../../formats/json';
import { asFields, asNumber, asText } from '../../platform/unknown';
import type { Figures, Headless } from '../headless';

export const headless: Headless = {
  sessionVariables: /^(CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|CODE_(ENTRYPOINT|SESSION_ID|SSE_PORT)))$/,
  argumentsFor: (skills) => [
    ...['-p', '--output-format', 'json', '--permission-mode', 'acceptEdits', '--no-session-persistence'],
    ...(skills.length > 0 ? ['--allowedTools', skills.map((name) => `Skill(${name})`).join(',')] : []),
  ],
  figuresIn,
};

function figuresIn(stdout: string): Figures | undefined {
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
