import { Option, type Command } from 'commander';
import { join } from 'node:path';
import { byReason, formatLeftOut } from '../../../packs/context/files/left-out';
import {
  indexModules,
  renderStructure,
  stagedStructure,
  TRACKED,
  writeStructure,
} from '../../../packs/context/structure';
import { runIndexer } from '../../../packs/context/summary/indexer';
import { attempt } from '../../../platform/errors';
import { STRUCTURE_FILE } from '../../../platform/layout';
import type { SetupContext } from '../../../setup/components/context';
import { readLock } from '../../../setup/components/lock';
import { currentContext } from '../context';
import { formatOption, print, printError, printJson, type FormatOptions } from '../output';

interface Options extends FormatOptions {
  readonly print?: boolean;
  readonly staged?: boolean;
  readonly indexOnly?: string;
}

export function structure(program: Command): void {
  program
    .command('structure')
    .description(`write the modules, exports and imports to ${STRUCTURE_FILE}`)
    .option('--print', 'print the text instead')
    .option('--staged', 'print the text for what git has staged')
    // How a session's start runs the background indexer.
    .addOption(new Option('--index-only <project>').hideHelp())
    .addOption(formatOption())
    .action(async (options: Options) => {
      const context = currentContext();
      if (options.indexOnly)
        return runIndexer(options.indexOnly, keepsStructure({ ...context, project: options.indexOnly }));
      const { project } = context;
      if (options.staged) return print(stagedStructure(project).trimEnd());
      const index = await indexModules(project);
      const leftOut = byReason(index.leftOut);
      if (options.print || options.format !== 'json') formatLeftOut(leftOut).forEach(printError);
      if (options.print) return print(renderStructure(index.entries).trimEnd());
      const result = await writeStructure(project, index);
      const [changed, tracked] = [result === 'written', result === 'tracked'];
      if (options.format === 'json') return printJson({ file: STRUCTURE_FILE, changed, tracked, leftOut });
      print(tracked ? TRACKED : changed ? `Wrote ${STRUCTURE_FILE}.` : `${STRUCTURE_FILE} is up to date.`);
    });
}

/** The plugin starts the indexer too, and puts no file into a project unasked. */
function keepsStructure(context: SetupContext): boolean {
  const hasPack = attempt(() => readLock(context))?.packs.includes('context') ?? false;
  return hasPack || context.disk.isFile(join(context.project, STRUCTURE_FILE));
}
