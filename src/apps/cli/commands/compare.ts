import type { Command } from 'commander';
import { projectRelative } from '../../../platform/paths';
import { componentNamed } from '../../../setup/components/catalogue';
import { comparisonOf } from '../../../setup/components/compare';
import { componentArgument } from '../arguments';
import { currentContext } from '../context';
import { diffToShipped } from '../diff';
import { formatOption, print, printJson, type FormatOptions } from '../output';

export function compare(program: Command): void {
  program
    .command('compare')
    .description('show how a component differs from the shipped version')
    .addArgument(componentArgument('<id>'))
    .addOption(formatOption())
    .action((id: string, { format }: FormatOptions) => {
      const context = currentContext();
      const {
        template: { version },
        differences,
      } = comparisonOf(context, id);
      const diff = differences
        .map(({ path, live, shipped }) =>
          diffToShipped(projectRelative(context.project, path), live, { text: shipped, version }),
        )
        .join('\n');
      if (format === 'json') printJson({ id, path: componentNamed(id).path, diff });
      else print(diff || `${id} is the same as the shipped version, ${version}.`);
    });
}
