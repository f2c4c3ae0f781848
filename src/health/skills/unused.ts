import { parse } from 'node:path';
import { tokensOf } from '../../analysis/skills/skill-facts';
import type { ProjectContext } from '../../hosts/host';
import { hostTitle } from '../../hosts/registry';
import { grouped } from '../../platform/grouped';
import { count } from '../../platform/text';
import { DAYS, TraceIndex } from '../../sessions/evidence/trace-index';
import { byCost, formatTokens, type SkillRow } from './report';

export interface Unused {
  /** The costliest first. */
  readonly rows: readonly SkillRow[];
  /** One sentence on them all. */
  readonly summary: string;
}

/**
 * The skills that cost tokens in every request, and have no use on record. One that is not the project's own
 * may earn its place elsewhere, so for those the user's other projects count too.
 */
export async function unusedAmong(
  rows: readonly SkillRow[],
  { project, environment }: ProjectContext,
  traces = new TraceIndex(project, environment),
): Promise<Unused> {
  const isUnusedIn = (index: TraceIndex, { traceKeys = [] }: SkillRow): boolean =>
    index.of(traceKeys).length === 0;
  await traces.refresh();
  const idle = rows.filter((row) => !row.bundle && tokensOf(row.skill) > 0 && isUnusedIn(traces, row));
  const everywhere = new TraceIndex(parse(project).root, environment);
  if (idle.some(({ scope }) => scope !== 'project')) await everywhere.refresh();
  const unused = idle.filter((row) => row.scope === 'project' || isUnusedIn(everywhere, row)).sort(byCost);
  const caveat = traces.isEmpty ? ' No session of this project is on record either.' : '';
  return {
    rows: unused,
    summary:
      unused.length > 0
        ? `No use on record in the last ${DAYS} days: ${count(unused.length, 'skill')}, for ${costOf(unused)}.${caveat}`
        : `Each skill that costs tokens was used in the last ${DAYS} days.`,
  };
}

/** A request is one host's, so the hosts' figures do not add up. */
function costOf(rows: readonly SkillRow[]): string {
  const offers = rows.flatMap(({ skill }) => skill.offers).filter(({ tokens }) => tokens > 0);
  const totals = Array.from(
    grouped(offers, ({ host }) => [host]),
    ([host, own]) => ({ host, tokens: own.reduce((sum, { tokens }) => sum + tokens, 0) }),
  );
  const most = totals.reduce((a, b) => (b.tokens > a.tokens ? b : a));
  return `${formatTokens(most.tokens)} tokens in every request${totals.length > 1 ? ` of ${hostTitle(most.host)}` : ''}`;
}
