import type { HostId } from '../../hosts/registry';
import { isHealthyWithWarnings, needsAttention, type Row } from './model';

/** What can be wrong with a row. `broken` takes in what is missing or failing. */
export const PROBLEMS = {
  broken: needsAttention,
  suspect: ({ state }) => state === 'suspect',
  inactive: ({ state }) => state === 'inactive',
  warnings: isHealthyWithWarnings,
  outdated: ({ state }) => state === 'outdated',
  disabled: ({ state }) => state === 'disabled',
} satisfies Record<string, (row: Row) => boolean>;

export const KINDS = ['hook', 'skill', 'agent'] as const;

/** A row must fit one choice of each list that has any. */
export interface RowFilter {
  readonly problem?: readonly (keyof typeof PROBLEMS)[];
  readonly host?: readonly HostId[];
  readonly kind?: readonly Row['kind'][];
}

export function fits(row: Row, { problem = [], host = [], kind = [] }: RowFilter): boolean {
  // What only another host drops is not broken in this one.
  const hosts = (problem.length > 0 ? row.affectedHosts : undefined) ?? row.hosts ?? [];
  return (
    (problem.length === 0 || problem.some((each) => PROBLEMS[each](row))) &&
    (host.length === 0 || host.some((each) => hosts.includes(each))) &&
    (kind.length === 0 || kind.includes(row.kind))
  );
}

export function isSet({ problem = [], host = [], kind = [] }: RowFilter): boolean {
  return problem.length + host.length + kind.length > 0;
}
