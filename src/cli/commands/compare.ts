import type { Command } from 'commander';
import { join } from 'node:path';
import { Refusal } from '../../base/errors';
import { withLineEnds } from '../../base/text';
import { componentNamed } from '../../components/catalogue';
import { templateOf } from '../../components/template';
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
      const component = componentNamed(id);
      const { path } = component;
      const file = context.disk.readText(join(context.project, path));
      if (!file) throw new Refusal(`${path} is not in this project.`);
      const template = templateOf(context, component);
      const diff =
        withLineEnds(file.text, '\n') === template.text ? '' : diffToShipped(path, file.text, template);
      if (format === 'json') printJson({ id, path, diff });
      else print(diff || `${path} is the same as the shipped version, ${template.version}.`);
    });
}
