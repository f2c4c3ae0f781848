// What the workflow says in the editor's notifications.
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Run } from '../../../packs/workflow/history';
import { titleOf } from '../../../packs/workflow/wording';
import { notify, reveal } from '../notify';

const OUTPUT_FILE = /\.tackle\/state\/workflow\/output\/[\w.-]+\.log/;

/** Tells of each pause and each `notify` action that `old` did not have, whoever has set it off. */
export function alertOn(project: string, history: readonly Run[], old: readonly Run[]): void {
  const keyOf = ({ time, hook, task }: Run): string => `${time} ${hook} ${task?.id ?? ''}`;
  const seen = new Set(old.map(keyOf));
  for (const run of history.filter((each) => !seen.has(keyOf(each))).reverse()) {
    const told = run.actions.find(({ name, status }) => name === 'notify' && status === 'success')?.message;
    if (run.status === 'failed')
      show('error', project, `Workflow paused in ${titleOf(run)}. ${run.message ?? ''}`);
    if (told) show('warning', project, told);
  }
}

/** The other findings of the runs that the user has set off here. */
export function showFindings(project: string, runs: readonly Run[]): void {
  if (runs.some(({ status }) => status === 'failed')) return;
  const findings = runs
    .toReversed()
    .flatMap(({ message, actions }) => [
      ...(message ? [message] : []),
      ...actions.flatMap(({ name, message, isRoutine }) =>
        message && !isRoutine && name !== 'notify' ? `${name}: ${message}` : [],
      ),
    ]);
  const level = runs.some(({ status }) => status === 'warning') ? 'warning' : 'info';
  if (findings.length > 0) show(level, project, [...new Set(findings)].join(' '));
}

function show(level: 'info' | 'warning' | 'error', project: string, message: string): void {
  const output = OUTPUT_FILE.exec(message)?.[0];
  notify(level, message, {
    ...(output && { 'Open Output': () => reveal({ file: join(project, output) }) }),
    'Show History': () => vscode.commands.executeCommand('tackle.showWorkflowHistory', { project }),
  });
}
