import { Argument, type Command } from 'commander';
import { planTracing, tracingState } from '../../../../setup/trace-hooks';
import { currentContext } from '../../context';
import { print, printJson } from '../../output';
import { planCommand, runPlan, type PlanOptions } from '../../run-plan';

export function trace(group: Command): void {
  planCommand(group, 'trace')
    .description("record each hook's time and exit code in this checkout")
    .addArgument(new Argument('[state]', 'without it, says whether it is on').choices(['on', 'off']))
    .action(async (wanted: string | undefined, options: PlanOptions) => {
      if (wanted) return runPlan(options, (context) => planTracing(context, wanted === 'on'));
      const state = tracingState(currentContext());
      if (options.format === 'json') printJson({ state });
      else
        print(
          `Trace Hooks is ${state}. \`tackle hooks trace ${state === 'on' ? 'off` stops' : 'on` starts'} it.`,
        );
    });
}
