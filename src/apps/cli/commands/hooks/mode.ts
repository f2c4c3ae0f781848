import { Argument, type Command } from 'commander';
import { MODE_NAMES, MODES, type Mode } from '../../../../packs/workflow/catalogue';
import { requireWorkflow } from '../../../../packs/workflow/installed';
import { takeLapse } from '../../../../packs/workflow/overrides';
import { changeSetting, settingsOf } from '../../../../packs/workflow/settings';
import { currentContext } from '../../context';
import { formatOption, print, printError, printJson, type FormatOptions } from '../../output';

export function mode(group: Command): void {
  group
    .command('mode')
    .description("show the workflow's mode, or set it for the agent session")
    .addArgument(new Argument('[mode]').choices(MODE_NAMES))
    .option('--save', 'write it to .tackle/hooks.yaml instead')
    .addOption(formatOption())
    .action((wanted: Mode | undefined, { format, save = false }: FormatOptions & { save?: boolean }) => {
      const context = currentContext();
      requireWorkflow(context);
      const lapse = takeLapse(context.project);
      if (lapse && !wanted) printError(lapse);
      const now = wanted ?? settingsOf(context).mode;
      const lasts = wanted || save ? ` ${changeSetting(context, ['mode', now], save)}` : '';
      if (format === 'json') printJson({ mode: now, saved: save });
      else
        print(
          `The mode is ${now}${lasts}.${wanted && !save ? ' Add --save to keep it so.' : ''}\n${MODES[now]}`,
        );
    });
}
