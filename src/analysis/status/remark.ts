import { locate, type Location } from '../../platform/text';
import type { Finding, Severity } from '../rules/rule';

/** Something that a row has to say, and where. */
export interface Remark {
  readonly severity: Severity;
  readonly message: string;
  readonly location?: Location;
}

export function isError({ severity }: Pick<Remark, 'severity'>): boolean {
  return severity === 'error';
}

export function remarkOf({ severity, message, file, span }: Finding): Required<Remark> {
  return { severity, message, location: locate(file.source, span.start) };
}
