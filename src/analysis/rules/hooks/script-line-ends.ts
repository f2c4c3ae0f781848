import { shellSyntax } from '../../../formats/shell/syntax';
import { perContent } from '../../../platform/disk';
import { setText } from '../../../platform/file-change';
import { withLineEnds } from '../../../platform/text';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks, NOT_FOUND } from './support/launches';
import { isShell, readScripts } from './support/scripts';

const hasSyntaxError = perContent(({ text }) => shellSyntax(text).error !== undefined);

/** The carriage return becomes part of the interpreter's name. */
const BROKEN_SHEBANG = /^#! ?(\S*\/env )?\S+\r\n/;

export const scriptLineEnds: Rule = {
  id: 'script-line-ends',
  *check(file, inventory) {
    // Git Bash, which runs hooks there, does not mind.
    if (inventory.environment.platform === 'win32') return;
    for (const use of readScripts(file, inventory.disk)) {
      const { hook, launch, script, word, path } = use;
      const { text } = script;
      const cannotStart = !launch.interpreter && BROKEN_SHEBANG.test(text);
      if (!cannotStart && !(isShell(use) && /^.*\r\n/.test(text))) continue;
      const cannotParse = !cannotStart && hasSyntaxError(script);
      const isBroken = cannotStart || cannotParse;
      const result = isBroken
        ? `so this hook cannot start.${alsoBlocks(file, use, cannotParse ? 2 : NOT_FOUND)}`
        : 'which the shell takes as part of the last word of each line.';
      yield {
        severity: isBroken ? 'error' : 'warning',
        isSuspect: true,
        span: word.source.span,
        hooks: [hook],
        message: `${shown(path, inventory)} has Windows line ends (CRLF), ${result} Save it with LF.`,
        fixes: [
          { title: 'Change the line ends to LF', changes: [setText(path, script, withLineEnds(text, '\n'))] },
        ],
      };
    }
  },
};
