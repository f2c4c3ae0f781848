import type { Command } from 'commander';
import { join, resolve } from 'node:path';
import { readTestFiles } from '../../../../analysis/hook-tests/cases';
import { hostsToTest, runTest, type TestResult } from '../../../../analysis/hook-tests/run';
import { scan } from '../../../../analysis/inventory/scan';
import { withScratchCopy } from '../../../../analysis/simulation/simulate';
import type { HostId } from '../../../../hosts/registry';
import { Refusal } from '../../../../platform/errors';
import { TESTS_FOLDER } from '../../../../platform/layout';
import { currentContext } from '../../context';
import { EXIT, formatOption, print, printJson } from '../../output';
import { asJson, asJunit, resultAsText, summaryOf } from './test-output';
import { hostOption, interruption, wrongUsage } from './usage';

interface Options {
  readonly format: 'text' | 'json' | 'junit';
  readonly host?: HostId;
}

export function test(hooks: Command): void {
  hooks
    .command('test')
    .description(`run the cases in ${TESTS_FOLDER} through each host's hooks, on a copy of the project`)
    .argument('[path]', 'a file or a folder of cases')
    .addOption(hostOption('leave the other hosts out'))
    .addOption(formatOption('junit'))
    .action(runTests);
}

async function runTests(path: string | undefined, { format, host: only }: Options): Promise<void> {
  const inventory = scan(currentContext());
  const { project, disk } = inventory;
  if (path !== undefined && !disk.stat(resolve(path))) wrongUsage(`There is no file or folder ${path}.`);
  const files = readTestFiles(disk, path === undefined ? join(project, TESTS_FOLDER) : resolve(path));
  const faults = files.flatMap((file) => file.faults);
  const runs = files
    .flatMap(({ cases }) => cases)
    .flatMap((each) => hostsToTest(each, inventory).map((host) => [each, host] as const))
    .filter(([, { id }]) => id === (only ?? id));
  if (runs.length + faults.length === 0)
    throw new Refusal(
      `There are no cases in ${path ?? `${TESTS_FOLDER}/*.yaml`}${only ? ` for ${only}` : ''}.`,
    );

  const results: TestResult[] = [];
  const signal = interruption();
  await withScratchCopy(inventory, async (copy) => {
    for (const [each, host] of runs) {
      const result = await runTest(inventory, copy, each, host, signal);
      if (format === 'text') print(resultAsText(result, results.at(-1), project));
      results.push(result);
    }
  });
  const report = { results, faults, project };
  if (format === 'json') printJson(asJson(report));
  else print(format === 'junit' ? asJunit(report) : summaryOf(report));
  if (faults.length > 0 || results.some(({ mismatches }) => mismatches.length > 0))
    process.exitCode = EXIT.failure;
}
