import type { Command } from 'commander';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../context';

export function lsp(program: Command): void {
  program
    .command('lsp')
    .description('run the language server, for editors other than VS Code')
    .requiredOption('--stdio', 'speak over standard input and output')
    .option('--clientProcessId <pid>', 'exit when this process does')
    // The server is a bundle of its own, and reads these options itself.
    .action(() => {
      createRequire(__filename)(join(PACKAGE_ROOT, 'dist/server.cjs'));
    });
}
