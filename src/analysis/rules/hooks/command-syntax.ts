import { commonJsSyntaxError, moduleSyntaxError } from '../../../formats/javascript';
import type { Launch } from '../../../formats/shell/model';
import { shellSyntax } from '../../../formats/shell/syntax';
import type { Rule } from '../rule';
import { alsoBlocks } from './support/launches';

export const commandSyntax: Rule = {
  id: 'command-syntax',
  *check(file, { setups }) {
    // Much that is wrong in bash is right in zsh, but not an open quote.
    const isZsh = setups.get(file.host)?.shell?.endsWith('zsh');
    for (const hook of file.hooks) {
      const { error } = hook.syntax;
      if (hook.line && error && (!isZsh || error.message.startsWith('unterminated'))) {
        const message = `This hook cannot start: the shell cannot read its command (${error.message}).${alsoBlocks(file, { hook }, 2)}`;
        yield {
          severity: 'error',
          span: hook.line.slice(error.start, error.end).span,
          hooks: [hook],
          message,
        };
        continue;
      }
      for (const launch of hook.launches) {
        const inline = inlineError(launch);
        if (!launch.inline || !inline) continue;
        const message = `This hook cannot start: the code for ${launch.name.source.text} has a syntax error (${inline.message}).${alsoBlocks(file, { hook, launch }, inline.exitCode)}`;
        yield { severity: 'error', span: launch.inline.source.span, hooks: [hook], message };
      }
    }
  },
};

function inlineError({ inline, interpreter }: Launch): { message: string; exitCode: number } | undefined {
  const code = inline?.value;
  if (code === undefined || !interpreter?.language) return undefined;
  const isNode = interpreter.language === 'node';
  const error = isNode ? commonJsSyntaxError(code) && moduleSyntaxError(code) : shellSyntax(code).error;
  return error && { message: error.message, exitCode: isNode ? 1 : 2 };
}
