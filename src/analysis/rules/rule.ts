import { basename } from 'node:path';
import type { FileChange } from '../../platform/file-change';
import { locate, type Source, type Span } from '../../platform/text';
import type { Hook, Inventory, InventoryFile } from '../inventory/model';

/** An error means that the host really drops or breaks the thing. */
export type Severity = 'error' | 'warning' | 'info';

export interface Fix {
  readonly title: string;
  readonly changes: readonly FileChange[];
  /** Set where the fix guesses at what the author meant, so that only a person may apply it. */
  readonly needsReview?: boolean;
}

export interface Problem {
  readonly severity: Severity;
  readonly span: Span;
  /** Set where the fault is in a script. `span` is then the part of the hook's command that leads there. */
  readonly inScript?: { readonly source: Source; readonly span: Span };
  /** What the host will do, and how to fix it. */
  readonly message: string;
  /** The hooks that it concerns. Without any, it concerns the whole file and all that the file defines. */
  readonly hooks?: readonly Hook[];
  /** Set where the host never starts those hooks, or does not use the file. Otherwise they run, if badly. */
  readonly stops?: boolean;
  /** Set on a warning that those hooks start, but will not act as written. */
  readonly isSuspect?: boolean;
  /** The message as "What fires?" gives it for one thing that it stops, where that is shorter. */
  readonly shortMessage?: string;
  readonly fixes?: readonly Fix[];
  /** Set where what is missing comes from an install or a build, so that no fresh clone has it. */
  readonly awaitsSetup?: boolean;
  /** What it has in common with others in its file, such as one missing program. Lists show only the first of them. */
  readonly cause?: string;
}

export interface Rule {
  /** Also the name of the rule's file, test and section in docs/reference/rules/. */
  readonly id: string;
  check(file: InventoryFile, inventory: Inventory): Iterable<Problem>;
}

export interface Finding extends Problem {
  readonly rule: string;
  readonly file: InventoryFile;
}

/** Where a finding is shown. */
export function positionOf({ file, span, inScript }: Finding): { source: Source; span: Span } {
  return inScript ?? { source: file.source, span };
}

/** The same finding for a reader who is looking at the hook's command, not at its script. */
export function onCommand({ inScript, ...finding }: Finding): Finding {
  if (!inScript || finding.severity === 'error') return finding;
  const { file, line } = locate(inScript.source, inScript.span.start);
  return { ...finding, message: `${basename(file)}:${line}: ${finding.message}` };
}
