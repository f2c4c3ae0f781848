import type { JSX } from 'preact';
import type { Totals } from '../../../sessions/steps/totals';
import { compact, counted, phrase } from '../words';

const [WIDTH, HEIGHT] = [300, 50];

interface Props {
  readonly context: Totals['context'];
  readonly compactionTimes: readonly number[];
}

/** The size of each request in turn, so that a pause takes no room. */
export function ContextChart({ context, compactionTimes }: Props): JSX.Element | null {
  const last = context.at(-1);
  if (!last || context.length < 2) return null;
  const peak = Math.max(1, ...context.map(({ tokens }) => tokens));
  const xOf = (index: number): number => (WIDTH * index) / (context.length - 1);
  const line = context.map(({ tokens }, index) => `${xOf(index)} ${HEIGHT * (1 - tokens / peak)}`).join('L');
  const lineAt = (time: number): string => {
    const next = context.findIndex(({ timeMs }) => timeMs >= time);
    return `M${next < 0 ? WIDTH : xOf(Math.max(0, next - 0.5))} 0V${HEIGHT}`;
  };
  return (
    <section>
      <h2>Context</h2>
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="area" d={`M0 ${HEIGHT}L${line}V${HEIGHT}Z`} />
        <path class="line" d={`M${line}`} />
        <path class="compactions" d={compactionTimes.map(lineAt).join('')} />
      </svg>
      <p class="quiet">
        {phrase(
          [
            `${compact.format(last.tokens)} tokens at the end`,
            peak > last.tokens && `${compact.format(peak)} at most`,
            compactionTimes.length > 0 && counted(compactionTimes.length, 'compaction'),
          ],
          ' · ',
        )}
      </p>
    </section>
  );
}
