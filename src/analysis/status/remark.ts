import { locate, type Location } from '../../platform/text';
import { positionOf, type Finding, type Severity } from '../rules/rule';

/** Something that a row has to say, and where. */
export interface Remark {
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Location;
}

export function isError({ severity }: Pick<Remark, 'severity'>): boolean {
  return severity === 'error';
}

export function remarkOf(finding: Finding): Required<Remark> {
  const { source, span } = positionOf(finding);
  return { severity: finding.severity, message: finding.message, location: locate(source, span.start) };
}
