import { Argument, type Command } from 'commander';
import { HOOK_NAMES, type HookName } from '../../../workflow/catalogue';
import { changeSetting, settingsOf } from '../../../workflow/settings';
import { currentContext } from '../../context';
import { formatOption, print, printJson, type FormatOptions } from '../../output';

export function toggle(group: Command): void {
  group
    .command('toggle')
    .description('switch a workflow hook on or off, for the agent session')
    .addArgument(new Argument('<hook>').choices(HOOK_NAMES))
    .addArgument(new Argument('[state]', 'by default, the other one').choices(['on', 'off']))
    .option('--save', 'write it to .tackle/hooks.yaml instead')
    .addOption(formatOption())
    .action(
      (
        hook: HookName,
        state: string | undefined,
        { format, save = false }: FormatOptions & { save?: boolean },
      ) => {
        const context = currentContext();
        const enabled = state
          ? state === 'on'
          : settingsOf(context).hooks.some((each) => each.hook === hook && !each.enabled);
        const lasts = changeSetting(context, [hook, enabled], save);
        if (format === 'json') printJson({ hook, enabled, saved: save });
        else
          print(`${hook} is ${enabled ? 'on' : 'off'} ${lasts}.${save ? '' : ' Add --save to keep it so.'}`);
      },
    );
}
