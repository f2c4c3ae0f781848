import type { Command } from 'commander';
import { dirname, resolve } from 'node:path';
import { projectOf } from '../../../analysis/inventory/project-of';
import { review, reviewAsText } from '../../../health/abilities/review';
import { Disk } from '../../../platform/disk';
import { currentEnvironment } from '../../../platform/environment';
import { projectRelative } from '../../../platform/paths';
import { givenFolder } from '../arguments';
import { formatOption, print, printJson, type FormatOptions } from '../output';

export function inspect(program: Command): void {
  program
    .command('inspect')
    .description('list what a skill, agent or plugin may do, without running it')
    .argument(
      '[folder]',
      "a skill, plugin, collection or project, or an agent's file (default: this project)",
    )
    .addOption(formatOption())
    .action(async (given: string | undefined, { format }: FormatOptions, command: Command) => {
      const [disk, environment] = [new Disk(), currentEnvironment()];
      const file = given !== undefined && disk.isFile(given) ? disk.realPath(resolve(given)) : undefined;
      const start = file ? dirname(file) : givenFolder(command, disk, given ?? '.');
      const project = projectOf(start, environment, disk);
      const found = await review(
        { project, environment, disk },
        file ?? (given === undefined ? project : start),
      );
      if (format === 'text') return print(reviewAsText(found, project));
      const shown = (path: string): string => projectRelative(project, path) || '.';
      printJson({
        abilities: found.abilities.map((ability) => ({ ...ability, file: shown(ability.file) })),
        origins: found.origins.map((origin) => ({
          ...origin,
          folder: shown(origin.folder),
          editedFiles: origin.editedFiles.map(shown),
        })),
      });
    });
}
