import { Argument, type Command } from 'commander';
import { HOOK_NAMES, type HookName } from '../../../../packs/workflow/catalogue';
import { changeSetting, settingsOf } from '../../../../packs/workflow/settings';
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
        if (format === 'json') return printJson({ hook, enabled, saved: save });
        const now = enabled ? 'on' : 'off';
        // In full, since the same toggle once more would switch it back.
        const advice = save ? '' : ` \`tackle hooks toggle ${hook} ${now} --save\` keeps it so.`;
        print(`${hook} is ${now} ${lasts}.${advice}`);
      },
    );
}
