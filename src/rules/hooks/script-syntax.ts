import { basename } from 'node:path';
import { perContent } from '../../base/disk';
import { commonJsSyntaxError } from '../../base/javascript';
import type { Rule } from '../rule';

const syntaxErrorOf = perContent(({ text }) => commonJsSyntaxError(text));

export const scriptSyntax: Rule = {
  id: 'script-syntax',
  *check(file, { disk }) {
    for (const hook of file.hooks) {
      const script = hook.script?.endsWith('.cjs') ? disk.readText(hook.script) : undefined;
      const error = script && syntaxErrorOf(script);
      if (!error) continue;
      const message = `This hook cannot start: line ${error.line} of ${basename(script.path)} has a syntax error (${error.message}).`;
      yield { severity: 'error', span: hook.handler, hooks: [hook], message };
    }
  },
};
