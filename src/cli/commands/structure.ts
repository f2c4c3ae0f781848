import { Option, type Command } from 'commander';
import { STRUCTURE_FILE } from '../../base/layout';
import { languageOf } from '../../context/files/kinds';
import { byReason, leftOutInWords } from '../../context/files/left-out';
import { updateIndex } from '../../context/store/update';
import { currentStructure, stagedStructure, writeStructure } from '../../context/structure';
import { runIndexer } from '../../context/summary/indexer';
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
      if (options.indexOnly) return runIndexer(options.indexOnly);
      const { project } = currentContext();
      if (options.staged) return print((await stagedStructure(project)).trimEnd());
      const index = await updateIndex(project, { only: (path) => languageOf(path) !== undefined });
      const leftOut = byReason(index.leftOut);
      if (options.print || options.format !== 'json') leftOutInWords(leftOut).forEach(printError);
      if (options.print) return print((await currentStructure(project)).trimEnd());
      const changed = await writeStructure(project);
      if (options.format === 'json') return printJson({ file: STRUCTURE_FILE, changed, leftOut });
      print(changed ? `Wrote ${STRUCTURE_FILE}.` : `${STRUCTURE_FILE} is up to date.`);
    });
}
