import type { Command } from 'commander';
import { formatChecks } from '../../../health/doctor/check';
import { diagnose } from '../../../health/doctor/doctor';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson, type FormatOptions } from '../output';

export function doctor(program: Command): void {
  program
    .command('doctor')
    .description(
      "check, for each host, all that Tackle's hooks and skills need, and fire a probe through each hook",
    )
    .addOption(formatOption())
    .action(async ({ format }: FormatOptions) => {
      const checks = await diagnose(currentContext());
      if (format === 'json') printJson({ checks });
      else print(formatChecks(checks));
      if (checks.some(({ ok }) => !ok)) process.exitCode = EXIT.failure;
    });
}
