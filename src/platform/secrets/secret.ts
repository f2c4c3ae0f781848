import type { Span } from '../text';

/**
 * `high`: its format proves it. `medium`: a real-looking value where a secret belongs.
 * `low`: worth hiding, but too doubtful to report or to refuse.
 */
export type Confidence = 'high' | 'medium' | 'low';

export interface Secret extends Span {
  readonly kind: string;
  readonly confidence: Confidence;
  /** Where the name or command that gives it away is, which may be on an earlier line. */
  readonly anchor?: number;
}
