import { projectRelative } from '../../platform/paths';
import { locate } from '../../platform/text';
import type { Report } from './report';

/** A finding as scripts get it. Lines and columns count from 1, and the end is excluded. */
export interface JsonFinding extends Pick<Report, 'rule' | 'severity' | 'message' | 'hosts'> {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  /** Whether it has a fix that needs no review. */
  readonly fixable: boolean;
}

export function toJsonFinding(
  project: string,
  { rule, severity, message, hosts, source, span, fixes = [] }: Report,
): JsonFinding {
  const [{ line, column }, end] = [locate(source, span.start), locate(source, span.end)];
  return {
    rule,
    severity,
    file: projectRelative(project, source.path),
    line,
    column,
    endLine: end.line,
    endColumn: end.column,
    message,
    hosts,
    fixable: fixes.some(({ needsReview }) => !needsReview),
  };
}
