import { oneLine } from '../../platform/text';

export interface Check {
  readonly name: string;
  readonly ok: boolean;
  /** What was found and, after a failure, how to fix it. */
  readonly detail: string;
}

export function passed(name: string, detail: string): Check {
  return { name, ok: true, detail };
}

export function failed(name: string, fault: string, fix: string): Check {
  return { name, ok: false, detail: `${fault} ${fix}`.trim() };
}

export function formatChecks(checks: readonly Check[]): string {
  const failures = checks.filter(({ ok }) => !ok).length;
  return [
    ...checks.map(({ name, ok, detail }) => `${ok ? 'ok    ' : 'FAILED'}  ${name}: ${oneLine(detail)}`),
    '',
    failures > 0 ? `${failures} of ${checks.length} checks failed.` : `All ${checks.length} checks passed.`,
  ].join('\n');
}
