import type { Command } from 'commander';
import { unifiedDiff } from '../../formats/diff';
import { healthOf, obstacleToComponents } from '../../health/rows/health';
import { describeLink, pathsOutside } from '../../platform/change-guards';
import { Refusal } from '../../platform/errors';
import { textAfter } from '../../platform/file-change';
import { LOCK_FILE, runtimeFolder } from '../../platform/layout';
import { projectRelative } from '../../platform/paths';
import { oneLine } from '../../platform/text';
import { applyPlan } from '../../setup/components/apply';
import type { SetupContext } from '../../setup/components/context';
import {
  actionOf,
  changesSomething,
  usersFirst,
  type PlannedChange,
  type Plan,
} from '../../setup/components/plan';
import { currentContext } from './context';
import { diffToShipped } from './diff';
import { askLine, EXIT, formatOption, print, printJson, table, type FormatOptions } from './output';

export interface PlanOptions extends FormatOptions {
  readonly dryRun?: boolean;
  readonly followLinks?: boolean;
}

/** Adds a command that changes files, with the options that all such commands share. */
export function planCommand(program: Command, nameAndArguments: string): Command {
  return program
    .command(nameAndArguments)
    .option('--dry-run', 'show what would change, and change nothing')
    .option('--follow-links', 'agree to write through links that lead out of the project')
    .addOption(formatOption());
}

export async function runPlan(
  options: PlanOptions,
  makePlan: (context: SetupContext) => Plan,
  context = currentContext(),
): Promise<void> {
  const plan = makePlan(context);
  const outside = pathsOutside(context.project, plan.changes).map((path) =>
    describeLink(context.project, path),
  );
  const notes = [...plan.notes];
  if (options.dryRun) {
    notes.push(...outside.map((link) => `A link leads out of the project: ${link}`));
  } else {
    const followLinks = outside.length > 0 && (options.followLinks ?? (await agreesTo(outside)));
    const copies = applyPlan(context, plan, { followLinks });
    notes.push(...copies.map((copy) => `Your version is kept as ${projectRelative(context.project, copy)}.`));
  }
  context.disk.refresh();
  const obstacle = options.dryRun ? undefined : obstacleToComponents(healthOf(context));
  if (obstacle) notes.push(`Warning: ${obstacle}`);
  if (options.format === 'json') printJson(planAsJson(context, { ...plan, notes }));
  else printPlan(context, { ...plan, notes }, options);
  if (plan.conflicts.length > 0) process.exitCode = EXIT.failure;
}

async function agreesTo(links: readonly string[]): Promise<boolean> {
  const warning = `A link leads out of the project: ${oneLine(links.join(', '))}.`;
  if (!process.stdin.isTTY)
    throw new Refusal(`${warning} Nothing was written. To write through it, add --follow-links.`);
  return /^y/i.test(await askLine(`${warning}\nWrite through it? [y/N] `));
}

function planAsJson({ project }: SetupContext, plan: Plan): unknown {
  const { summary = [], changes, conflicts, notes, placesRuntime } = plan;
  return {
    summary,
    changes: usersFirst(changes).map((change) => ({
      path: projectRelative(project, change.path),
      action: actionOf(change),
      reason: change.reason,
      owner: change.isUsers ? 'user' : 'tackle',
    })),
    conflicts: conflicts.map(({ component: { id, path }, file, template, message }) => ({
      id,
      path,
      message,
      diff: diffToShipped(path, file.text, template),
    })),
    notes,
    placesRuntime,
  };
}

function printPlan({ project, environment }: SetupContext, plan: Plan, { dryRun }: PlanOptions): void {
  const rowsOf = (changes: readonly PlannedChange[]): string[][] =>
    changes.map((change) => [actionOf(change), projectRelative(project, change.path), change.reason]);
  const sections = {
    'Your files': rowsOf(plan.changes.filter(({ isUsers }) => isUsers)),
    "Tackle's files": [
      ...rowsOf(plan.changes.filter(({ isUsers }) => !isUsers)),
      ...(plan.placesRuntime ? [['place', runtimeFolder(environment), 'the runtime']] : []),
    ],
  };
  if (changesSomething(plan)) {
    if (plan.summary) print(`${plan.summary.join('\n  ')}\n`);
    print(`${dryRun ? 'Would do' : 'Done'} in ${project}:`);
    for (const [heading, rows] of Object.entries(sections))
      if (rows.length > 0) print([`  ${heading}`, ...table(rows)].join('\n    '));
  } else if (plan.conflicts.length === 0) print('Nothing to change.');
  for (const change of dryRun ? usersFirst(plan.changes) : []) {
    const [label, before, after] = [projectRelative(project, change.path), change.before, textAfter(change)];
    if (before && after !== undefined && label !== LOCK_FILE)
      print(`\n${unifiedDiff({ label, text: before.text }, { label, text: after })}`);
  }
  for (const note of plan.notes) print(note);
  for (const { component, file, template, message } of plan.conflicts) {
    print(`\nConflict: ${message}\n${diffToShipped(component.path, file.text, template)}`);
  }
}
