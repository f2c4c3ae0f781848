import { parse } from 'node:path';
import { tokensOf } from '../../analysis/skills/skill-facts';
import type { ProjectContext } from '../../hosts/host';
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
  const tokens = unused.reduce((sum, { skill }) => sum + tokensOf(skill), 0);
  const caveat = traces.isEmpty ? ' No session of this project is on record either.' : '';
  return {
    rows: unused,
    summary:
      unused.length > 0
        ? `No use on record in the last ${DAYS} days: ${count(unused.length, 'skill')}, for ${formatTokens(tokens)} tokens in every request.${caveat}`
        : `Each skill that costs tokens was used in the last ${DAYS} days.`,
  };
}
