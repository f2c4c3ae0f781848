// Audits for the workflow, and which of their findings are new.
import { join } from 'node:path';
import { repositoryRoot } from '../../platform/git/folder';
import { commitBefore } from '../../platform/git/status';
import { count } from '../../platform/text';
import { audit, formatGaps, SEVERITIES, type AuditFinding } from '../context/audit/audit';
import { newSince } from '../context/audit/new-findings';
import type { Claim } from '../tasks/claims';
import { firstOf } from '../tasks/session/wording';
import { filesOf, type ActionOutcome, type ActionContext } from './action';

const MAX_SHOWN = 10;

/** Audits these files, or the project, and leaves the findings for the gate. */
export async function auditFor(
  { checkout: project, shared }: ActionContext,
  files?: readonly string[],
): Promise<ActionOutcome> {
  const { findings, ...gaps } = await audit(project, { files });
  shared.findings = findings;
  const notes = formatGaps(gaps);
  const scope = files ? count(files.length, 'file') : 'the project';
  if (findings.length === 0)
    return { status: 'success', message: [`No findings in ${scope}.`, ...notes].join(' ') };
  const tally = SEVERITIES.map(
    (severity) => `${findings.filter((each) => each.severity === severity).length} ${severity}`,
  );
  return {
    status: findings.some(({ severity }) => severity === 'high') ? 'warning' : 'success',
    message: [
      `${count(findings.length, 'finding')} in ${scope}: ${tally.join(', ')}. \`tackle audit\` lists them.`,
      ...notes,
    ].join(' '),
    detail: inLines(findings.filter(({ severity }) => severity !== 'low')),
  };
}

export function inLines(findings: readonly AuditFinding[]): string {
  return firstOf(findings, MAX_SHOWN, ({ file, line, message }) => `${file}:${line}: ${message}`).join('\n');
}

/** Those that their files did not have when the work began. Without git, those in the files that it changed. */
export async function newAmong(
  context: ActionContext,
  findings: readonly AuditFinding[],
): Promise<readonly AuditFinding[]> {
  const { checkout: project, subject, board, disk } = context;
  const changed = subject ? filesOf(subject, board) : [];
  if (findings.length === 0 || !repositoryRoot(project))
    return findings.filter(({ file }) => changed.includes(file));
  const base = baseOf(context);
  if (!base) return findings;
  const gone = changed.filter((path) => !disk.stat(join(project, path)));
  return newSince(project, base, findings, gone);
}

/** The last commit before the first of the tasks was started, here or in another clone. */
function baseOf({ checkout: project, subject, board, claims }: ActionContext): string | undefined {
  const [first] = (subject ? [subject, ...board.leavesOf(subject)] : [])
    .map((task): Claim['base'] => claims.of(task)?.base ?? { timeMs: Date.parse(task.started ?? '') })
    .filter(({ timeMs }) => timeMs > 0)
    .sort((a, b) => a.timeMs - b.timeMs);
  const { timeMs = Date.now(), commit } = first ?? {};
  return (commit && commitBefore(project, Date.now(), commit)) || commitBefore(project, timeMs);
}
