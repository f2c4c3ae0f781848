import { NO_HOME } from '../../hosts/host';
import { grouped } from '../../platform/grouped';
import { isInside } from '../../platform/paths';
import { count } from '../../platform/text';
import { isSetUp } from '../inventory/activation';
import type { Inventory, InventoryFile } from '../inventory/model';
import { readingsOf } from '../inventory/readers';
import { isIgnored, ruleLevels } from './config';
import { unknownAgent } from './definitions/unknown-agent';
import { programMissing } from './hooks/program-missing';
import { filesIn, ownRoot } from './hooks/support/launches';
import { rulesFor } from './index';
import type { Finding, Severity } from './rule';

/** What the rules find in one file, from top to bottom, as the project's configuration wants it. */
export function checkFile(file: InventoryFile, inventory: Inventory): Finding[] {
  const findings = isIgnored(file.source.path, inventory) ? [] : allFindingsIn(file, inventory);
  return findings.length > 0 ? onePerCause(asConfigured(findings, inventory)) : findings;
}

function onePerCause(findings: readonly Finding[]): Finding[] {
  const groups = grouped<Finding, unknown>(findings, (finding) => [finding.cause ?? finding]);
  return Array.from(groups.values()).flatMap((group) => {
    const [first] = group;
    const hooks = [...new Set(group.flatMap((each) => each.hooks ?? []))];
    if (!first || hooks.length < 2) return first ?? [];
    const message = `${first.message} The same goes for ${count(hooks.length - 1, 'more hook')} in this file.`;
    return { ...first, hooks, message };
  });
}

/** What the host drops or breaks in one file. To hide or promote a finding changes nothing of that. */
export function errorsIn(file: InventoryFile, inventory: Inventory): Finding[] {
  return allFindingsIn(file, inventory).filter(({ severity }) => severity === 'error');
}

export function allFindingsIn(file: InventoryFile, inventory: Inventory): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rulesFor(file))
    for (const problem of rule.check(file, inventory))
      findings.push(allowingForUnknowns({ ...problem, rule: rule.id, file }, inventory));
  return findings.sort((a, b) => a.span.start - b.span.start);
}

/** As they count for the hosts in use, without those that the project's configuration hides, and at the levels that it sets. */
export function asConfigured(findings: readonly Finding[], inventory: Inventory): Finding[] {
  const levels = ruleLevels(inventory);
  const files = [...new Set(findings.map(({ file }) => file))];
  const ignored = files.filter(({ source }) => isIgnored(source.path, inventory));
  return findings.flatMap((finding) => {
    const level = levels.get(finding.rule);
    const severity = level === 'off' ? level : amongReaders(finding, level ?? finding.severity, inventory);
    const isHidden =
      ignored.includes(finding.file) ||
      (finding.inScript && isIgnored(finding.inScript.source.path, inventory));
    return severity === 'off' || isHidden ? [] : { ...finding, severity };
  });
}

/**
 * In a file that several hosts read, the verdict of one that is not used here is a note.
 * Where nothing tells which is used, an error must hold for all of them.
 */
function amongReaders(finding: Finding, severity: Severity, inventory: Inventory): Severity {
  const others = readingsOf(finding.file, inventory).filter((other) => other !== finding.file);
  if (others.length === 0 || isSetUp(finding.file.host, inventory)) return severity;
  const used = others.filter(({ host }) => isSetUp(host, inventory));
  // What a host in use says as well stays as it is, and the two become one report.
  if (used.length > 0)
    return used.some((other) => verdictsOn(other, inventory).has(verdictOf(finding))) ? severity : 'info';
  const isFaulted = (other: InventoryFile): boolean =>
    [...verdictsOn(other, inventory).values()].includes('error');
  return finding.severity === 'error' && severity === 'error' && !others.every(isFaulted)
    ? 'warning'
    : severity;
}

const verdicts = new WeakMap<InventoryFile, Map<string, Severity>>();

function verdictsOn(file: InventoryFile, inventory: Inventory): Map<string, Severity> {
  const known =
    verdicts.get(file) ??
    new Map(allFindingsIn(file, inventory).map((each) => [verdictOf(each), each.severity]));
  verdicts.set(file, known);
  return known;
}

function verdictOf({ file, span, message }: Finding): string {
  return `${span.start} ${message.replace(file.host.title, '')}`;
}

/** What may be otherwise where the file is used is no error, and nothing to fix without asking. */
function allowingForUnknowns(finding: Finding, inventory: Inventory): Finding {
  const isUsedElsewhere = inventory.environment.home === NO_HOME || finding.file.place.inCollection;
  if (finding.severity !== 'error' || !isUsedElsewhere || !restsOnOutside(finding, inventory)) return finding;
  return {
    ...finding,
    severity: 'warning',
    fixes: finding.fixes?.map((fix) => ({ ...fix, needsReview: true })),
  };
}

/** Whether a finding is about a program, agent or script that does not come with the file. */
function restsOnOutside(
  { rule, file, span, hooks, fixes, awaitsSetup }: Finding,
  inventory: Inventory,
): boolean {
  if (awaitsSetup || rule === programMissing.id) return true;
  // A slip of a name that is at hand is a fault anywhere.
  if (rule === unknownAgent.id) return !fixes?.length;
  const subject = filesIn({ ...file, hooks: hooks ?? [] }).find(
    ({ word }) => word.source.span.start === span.start && word.source.span.end === span.end,
  );
  if (!subject) return false;
  // Elsewhere than on Windows, a path with a drive resolves into the project.
  if (/^[a-z]:[\\/]/i.test(subject.word.value ?? '') && inventory.environment.platform !== 'win32')
    return true;
  const shipped = file.place.inCollection
    ? ownRoot(file, subject.hook)
    : (inventory.outerProject ?? inventory.project);
  return shipped === undefined || !isInside(shipped, subject.path);
}
