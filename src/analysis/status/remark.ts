import { locate, type Location } from '../../platform/text';
import { positionOf, type Finding, type Severity } from '../rules/rule';

/** Something that a row has to say, and where. */
export interface Remark {
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Location;
  /** Set where it has a fix: the rule that offers it, and the file in which that finds the fault. */
  readonly fixable?: { readonly rule: string; readonly file: string };
}

export function isError({ severity }: Pick<Remark, 'severity'>): boolean {
  return severity === 'error';
}

export function remarkOf(finding: Finding): Remark & { location: Location } {
  const { severity, message, rule, file, fixes } = finding;
  const { source, span } = positionOf(finding);
  const fixable = fixes?.length ? { fixable: { rule, file: file.source.path } } : {};
  return { severity, message, location: locate(source, span.start), ...fixable };
}
