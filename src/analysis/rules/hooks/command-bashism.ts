import { locate, singleQuoted } from '../../../platform/text';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { fix } from './support/fixes';
import { alsoBlocks } from './support/launches';
import { asShell, readScripts } from './support/scripts';

const WHERE = 'where /bin/sh is not bash, as on Debian and Ubuntu';

export const commandBashism: Rule = {
  id: 'command-bashism',
  *check(file, inventory) {
    const shell = inventory.setups.get(file.host)?.shell ?? file.host.hookFacts.shell;
    const startsBash = !shell.endsWith('/sh');
    for (const hook of startsBash ? [] : file.hooks) {
      const { line } = hook;
      const { bashism, error } = hook.syntax;
      if (!line || !bashism || error) continue;
      const wrapped = `bash -c ${singleQuoted(line.text.trimEnd())}`;
      yield {
        severity: 'warning',
        span: line.slice(bashism.start, bashism.end).span,
        hooks: [hook],
        message: `Only bash has ${bashism.name}, and ${file.host.title} runs commands with ${shell}, so this hook goes wrong ${WHERE}.${bashism.fatal ? alsoBlocks(file, { hook }, 2) : ''} Run it with bash -c.`,
        fixes: fix(file, 'Run the command with bash', line.replaceWith(wrapped)),
      };
    }
    for (const use of readScripts(file, inventory.disk).filter(({ language }) => language === 'sh')) {
      const { bashism, error, source } = asShell(use.script);
      // A script without a #! line is read by the shell that starts it.
      if (!bashism || error || (startsBash && !use.launch.interpreter && !use.shebang)) continue;
      const { name, program } = use.launch;
      yield {
        severity: 'warning',
        span: use.word.source.span,
        hooks: [use.hook],
        message: `${shown(use.path, inventory)} is run by sh, but line ${locate(source, bashism.start).line} uses ${bashism.name}, so it goes wrong ${WHERE}. Run it with bash.`,
        fixes: program === 'sh' ? fix(file, 'Run the script with bash', name.source.replaceWith('bash')) : [],
      };
    }
  },
};
