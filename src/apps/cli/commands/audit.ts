import type { Command } from 'commander';
import {
  audit as auditProject,
  formatGaps,
  SEVERITIES,
  type AuditFinding,
} from '../../../packs/context/audit/audit';
import { auditChange } from '../../../packs/context/audit/new-findings';
import { changeIn, describeChange } from '../../../packs/context/change';
import { notInProject, typedPath } from '../../../packs/context/files/list';
import { count, oneLine } from '../../../platform/text';
import { baseOption, listOption, positiveInteger } from '../arguments';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson, table, type FormatOptions } from '../output';

const KINDS: readonly AuditFinding['kind'][] = ['secret', 'complexity', 'untested', 'undocumented'];

interface Options extends FormatOptions {
  readonly kind?: readonly string[];
  readonly changed?: boolean;
  readonly base?: string;
  readonly limit: number;
}

export function audit(program: Command): void {
  program
    .command('audit')
    .description('find secrets, complex functions, files without tests and undocumented exports')
    .argument('[paths...]', 'only these files and folders')
    .addOption(listOption('--kind <kinds>', 'only these kinds', KINDS))
    .option('--changed', 'only what your change has brought')
    .addOption(baseOption().implies({ changed: true }))
    .option('--limit <number>', 'how many of each kind to print as text', positiveInteger, 30)
    .addOption(formatOption())
    .action(async (paths: string[], { kind: kinds = KINDS, changed, base, limit, format }: Options) => {
      const { project } = currentContext();
      const files = paths.length > 0 ? paths.map((path) => existing(project, path)) : undefined;
      const change = changed ? changeIn(project, base) : undefined;
      const { findings: all, ...gaps } = await (change
        ? auditChange(project, change, files)
        : auditProject(project, { files }));
      const findings = all.filter(({ kind }) => kinds.includes(kind));
      // The rest is advice.
      if (findings.some(({ kind }) => kind === 'secret')) process.exitCode = EXIT.failure;
      if (format === 'json') return printJson({ base: change?.base, findings, ...gaps });
      print(
        [
          ...(change ? [oneLine(describeChange(change)), ''] : []),
          ...KINDS.flatMap((kind) => section(kind, findings, limit)),
          ...formatGaps(gaps),
          total(findings),
        ].join('\n'),
      );
    });
}

function existing(project: string, typed: string): string {
  const path = typedPath(project, typed);
  if (path === undefined) throw notInProject(typed);
  return path;
}

function section(kind: string, all: readonly AuditFinding[], limit: number): string[] {
  const findings = all.filter((finding) => finding.kind === kind);
  if (findings.length === 0) return [];
  const rows = findings
    .slice(0, limit)
    .map(({ file, line, severity, message }) => [`${file}:${line}`, severity, message]);
  const more = findings.length > limit ? [`… and ${findings.length - limit} more (--limit)`] : [];
  return [`${kind} (${findings.length})`, ...[...table(rows), ...more].map((line) => `  ${line}`), ''];
}

function total(findings: readonly AuditFinding[]): string {
  const parts = SEVERITIES.map(
    (each) => `${findings.filter(({ severity }) => severity === each).length} ${each}`,
  );
  return findings.length > 0 ? `${count(findings.length, 'finding')}: ${parts.join(', ')}.` : 'No findings.';
}
