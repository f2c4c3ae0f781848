// Time and tokens, of a session, a turn or a subagent.
import type { JSX } from 'preact';
import { formatDuration } from '../../../sessions/activity/step';
import { formatCost, type TimeSplit, type Usage } from '../../../sessions/steps/totals';

export function TimeSpent({ time }: { time: TimeSplit }): JSX.Element | null {
  const parts = [
    { tone: 'model', name: 'Model', ms: time.modelMs ?? 0 },
    { tone: 'tools', name: 'Tools', ms: time.toolsMs },
    { tone: 'hooks', name: 'Hooks', ms: time.hooksMs ?? 0 },
    { tone: 'idle', name: 'Waiting for you', ms: time.waitingMs ?? 0 },
  ];
  const wholeMs = parts.reduce((sum, { ms }) => sum + ms, 0);
  if (wholeMs === 0) return null;
  return (
    <section>
      <h2>Where the time went</h2>
      <div class="split" aria-hidden="true">
        {parts.map(
          ({ tone, ms }) =>
            ms > 0 && <span key={tone} class={tone} style={{ flexGrow: (100 * ms) / wholeMs }} />,
        )}
      </div>
      <ul>
        {parts.map(({ tone, name, ms }) => (
          <li key={tone} class={tone}>
            <i class="swatch" />
            <span class="name">{name}</span>
            <span>{Math.round((100 * ms) / wholeMs)}%</span>
            <span class="figure">{formatDuration(ms)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** What the host does not give is left out. */
export function TokensUsed({ usage }: { usage: Usage }): JSX.Element | null {
  const figures = Object.entries({
    Input: usage.inputTokens?.toLocaleString(),
    'Read from the cache': usage.cachedTokens ? usage.cachedTokens.toLocaleString() : '',
    'Written to the cache': usage.cacheWriteTokens ? usage.cacheWriteTokens.toLocaleString() : '',
    Output: usage.outputTokens?.toLocaleString(),
    Cost: formatCost(usage),
  }).filter(([, figure]) => figure);
  if (figures.length === 0) return null;
  return (
    <section>
      <h2>Tokens</h2>
      <ul>
        {figures.map(([name, figure]) => (
          <li key={name}>
            <span class="name">{name}</span>
            <span class="figure">{figure}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
