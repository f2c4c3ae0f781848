import type { Command } from 'commander';
import { projectOf } from '../../../analysis/inventory/project-of';
import { withoutUser } from '../../../health/check/bundles';
import { checkFolder } from '../../../health/check/check-folder';
import { fixFolder, type Repair } from '../../../health/check/fix-folder';
import { toJsonFinding, type JsonFinding } from '../../../health/check/json-finding';
import { sarifLog } from '../../../health/check/sarif';
import { Disk } from '../../../platform/disk';
import { currentEnvironment } from '../../../platform/environment';
import { repositoryAround } from '../../../platform/git/folder';
import { count, oneLine } from '../../../platform/text';
import { givenFolder } from '../arguments';
import { EXIT, formatOption, print, printJson } from '../output';

interface CheckOptions {
  readonly format: 'text' | 'json' | 'sarif';
  readonly fix?: boolean;
  readonly user?: boolean;
  readonly strict?: boolean;
}

interface ListedRepair extends Pick<JsonFinding, 'rule' | 'file'> {
  readonly title: string;
  readonly refusal?: string;
}

export function check(program: Command): void {
  program
    .command('check')
    .description('find what keeps hooks, skills and agents from working')
    .argument('[folder]', 'a project, plugin or collection, or a part of one (default: this project)')
    .option('--fix', 'apply the fixes that need no review')
    .option('--user', 'take in your own settings, skills, agents and installed plugins')
    .option('--strict', 'exit with 1 for a warning too')
    .addOption(formatOption('sarif'))
    .action((given: string | undefined, { format, fix, user, strict }: CheckOptions, command: Command) => {
      const [disk, environment] = [new Disk(), currentEnvironment()];
      const start = givenFolder(command, disk, given ?? '.');
      const project = projectOf(start, environment, disk);
      const own = { project, environment, disk };
      const [context, folder] = [user ? own : withoutUser(own), given === undefined ? project : start];
      const result = fix ? fixFolder(context, folder) : { ...checkFolder(context, folder), repairs: [] };
      // Code scanning finds a file from the repository's root.
      const base = (format === 'sarif' && repositoryAround(project, disk)) || project;
      const findings = result.reports.map((report) => toJsonFinding(base, report));
      const repairs = result.repairs.map((repair) => listedRepair(project, repair));

      if (format === 'json') printJson({ files: result.files, findings, ...(fix && { fixes: repairs }) });
      else if (format === 'sarif') printJson(sarifLog(findings, program.version() ?? ''));
      else print(asText(result.files, findings, repairs, { canFix: !fix }));
      if (findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning')))
        process.exitCode = EXIT.failure;
    });
}

function listedRepair(project: string, { report, fix: { title }, refusal }: Repair): ListedRepair {
  const { rule, file } = toJsonFinding(project, report);
  return { rule, file, title, refusal };
}

function asText(
  files: number,
  findings: readonly JsonFinding[],
  repairs: readonly ListedRepair[],
  { canFix }: { canFix: boolean },
): string {
  const repairLines = repairs.map(({ file, rule, title, refusal }) =>
    oneLine(
      refusal ? `Not fixed: ${file}: ${title} (${rule}): ${refusal}` : `Fixed: ${file}: ${title} (${rule})`,
    ),
  );
  const findingLines = findings.map(
    ({ file, line, column, severity, rule, message }) =>
      `${oneLine(file)}:${line}:${column}  ${severity}  ${rule}\n  ${oneLine(message)}`,
  );
  const fixable = findings.filter((finding) => finding.fixable).length;
  const hint = canFix && fixable > 0 ? ` --fix repairs ${fixable} of them.` : '';
  return [repairLines.join('\n'), ...findingLines, totals(files, findings) + hint]
    .filter(Boolean)
    .join('\n\n');
}

function totals(files: number, findings: readonly JsonFinding[]): string {
  if (files === 0 && findings.length === 0) return 'No hooks, skills or agents here.';
  const nouns = { error: 'error', warning: 'warning', info: 'note' };
  const amounts = Object.entries(nouns).flatMap(([level, noun]) => {
    const amount = findings.filter(({ severity }) => severity === level).length;
    return amount > 0 ? count(amount, noun) : [];
  });
  return `Checked ${count(files, 'file')}: ${amounts.join(', ') || 'no problems'}.`;
}
