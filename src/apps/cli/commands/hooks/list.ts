import type { Command } from 'commander';
import { formatFault } from '../../../../packs/workflow/config/parse';
import { requireWorkflow } from '../../../../packs/workflow/installed';
import { settingsOf } from '../../../../packs/workflow/settings';
import { currentContext } from '../../context';
import { EXIT, formatOption, print, printError, printJson, table, type FormatOptions } from '../../output';

const FOR_NOW = ' (this session)';

export function list(group: Command): void {
  group
    .command('list', { isDefault: true })
    .description('list the workflow hooks, with their actions and the mode')
    .addOption(formatOption())
    .action(({ format }: FormatOptions) => {
      const context = currentContext();
      requireWorkflow(context);
      const { mode, isModeToggled, lapsedMode, hooks, config, isTrusted } = settingsOf(context);
      const problems = config.faults.map(formatFault);
      for (const problem of problems) printError(problem);
      if (problems.length > 0) process.exitCode = EXIT.failure;
      if (format === 'json') return printJson({ mode, trusted: isTrusted, hooks, problems });

      const rows = hooks.map(({ hook, enabled, isToggled, actions, skipped }) => [
        hook,
        `${enabled ? 'yes' : 'no'}${isToggled ? FOR_NOW : ''}`,
        actions.map((name) => (skipped.includes(name) ? `(${name})` : name)).join(', '),
      ]);
      const notes = [
        lapsedMode !== undefined && `The mode ${lapsedMode} has ended with its session.`,
        hooks.some(({ skipped }) => skipped.length > 0) && 'This mode skips the actions in brackets.',
        problems.length > 0 &&
          'Until the configuration is fixed, actions that change or run anything are skipped.',
        !isTrusted &&
          "This project's commands and commits do not run here until you trust it with `tackle install`.",
      ].filter((note) => note !== false);
      const lines = [
        `Mode: ${mode}${isModeToggled ? FOR_NOW : ''}`,
        '',
        ...table([['Hook', 'Enabled', 'Actions'], ...rows]),
      ];
      print([...lines, '', ...notes].join('\n').trimEnd());
    });
}
