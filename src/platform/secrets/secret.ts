import type { Span } from '../text';

/**
 * `high`: its format proves it. `medium`: a real-looking value where a secret belongs.
 * `low`: a weak or doubtful value there, which is hidden and kept out of tasks, but not reported.
 * `lowest`: it only looks random, as the id in a link does, and is only hidden.
 */
export type Confidence = 'high' | 'medium' | 'low' | 'lowest';

export interface Secret extends Span {
  readonly kind: string;
  readonly confidence: Confidence;
  /** Where the name or command that gives it away is, which may be on an earlier line. */
  readonly anchor?: number;
}
