import { Option, type Command } from 'commander';
import { STRUCTURE_FILE } from '../../base/layout';
import { currentStructure, stagedStructure, writeStructure } from '../../context/structure';
import { runIndexer } from '../../context/summary/indexer';
import { currentContext } from '../context';
import { formatOption, print, printJson, type FormatOptions } from '../output';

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
      if (options.indexOnly) return runIndexer(options.indexOnly);
      const { project } = currentContext();
      if (options.staged) return print((await stagedStructure(project)).trimEnd());
      if (options.print) return print((await currentStructure(project)).trimEnd());
      const changed = await writeStructure(project);
      if (options.format === 'json') return printJson({ file: STRUCTURE_FILE, changed });
      print(changed ? `Wrote ${STRUCTURE_FILE}.` : `${STRUCTURE_FILE} is up to date.`);
    });
}
