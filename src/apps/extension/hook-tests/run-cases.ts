import * as vscode from 'vscode';
import type { TestCase } from '../../../analysis/hook-tests/cases';
import { hostsToTest, runTest, type TestResult } from '../../../analysis/hook-tests/run';
import { scan } from '../../../analysis/inventory/scan';
import { withScratchCopy } from '../../../analysis/simulation/simulate';
import { verdictAsText } from '../../../analysis/simulation/verdict';
import { HOSTS } from '../../../hosts';
import type { ProjectContext } from '../../../hosts/host';
import { Disk } from '../../../platform/disk';
import { messageOf } from '../../../platform/errors';
import { grouped } from '../../../platform/grouped';
import { inert, locate } from '../../../platform/text';

export interface ListedCase {
  readonly item: vscode.TestItem;
  readonly test: TestCase;
  readonly context: ProjectContext;
}

export async function runCases(
  run: vscode.TestRun,
  cases: readonly ListedCase[],
  signal: AbortSignal,
): Promise<void> {
  for (const { item } of cases) run.enqueued(item);
  for (const [context, members] of grouped(cases, (each) => [each.context])) {
    const inventory = scan({ ...context, disk: new Disk() });
    await withScratchCopy(inventory, async (copy) => {
      for (const listed of members) {
        run.started(listed.item);
        try {
          const results = [];
          for (const host of hostsToTest(listed.test, inventory))
            results.push(await runTest(inventory, copy, listed.test, host, signal));
          report(run, listed, results);
        } catch (error) {
          signal.throwIfAborted();
          run.errored(listed.item, new vscode.TestMessage(messageOf(error)));
        }
      }
    });
  }
}

export function rangeOf({ source, span }: TestCase): vscode.Range {
  const [start, end] = [locate(source, span.start), locate(source, span.end)];
  return new vscode.Range(start.line - 1, start.column - 1, end.line - 1, end.column - 1);
}

function report(
  run: vscode.TestRun,
  { item, test, context }: ListedCase,
  results: readonly TestResult[],
): void {
  const location = new vscode.Location(vscode.Uri.file(test.source.path), rangeOf(test).start);
  const messages = results.flatMap(({ verdict, mismatches }) =>
    mismatches.map(({ message, expected, actual }) =>
      Object.assign(vscode.TestMessage.diff(`${HOSTS[verdict.host].title}: ${message}`, expected, actual), {
        location,
      }),
    ),
  );
  // The output is a terminal, which a hook's own output must not steer.
  const output = results.map(({ verdict }) => `${verdictAsText(verdict, context.project)}\n\n`).join('');
  run.appendOutput(inert(output).replaceAll('\n', '\r\n'), undefined, item);
  const durationMs = results.reduce((sum, result) => sum + result.durationMs, 0);
  if (messages.length > 0) run.failed(item, messages, durationMs);
  else run.passed(item, durationMs);
}
