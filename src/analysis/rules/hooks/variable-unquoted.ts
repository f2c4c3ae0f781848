import type { Rule } from '../rule';
import { fix } from './support/fixes';
import { alsoBlocks, launchesByVariable, NOT_FOUND } from './support/launches';

export const variableUnquoted: Rule = {
  id: 'variable-unquoted',
  *check(file) {
    const { project, root, pasted = [] } = file.host.hookFacts.variables;
    for (const hook of file.hooks) {
      const launches = launchesByVariable(hook);
      for (const use of hook.variables) {
        const { name, source, splits } = use;
        const value = hook.shell.variables[name];
        if (!splits || value === undefined || ![project, root, ...pasted].includes(name)) continue;
        // The host puts the quotes around this one.
        if (pasted.includes(name) && source.text === `$${name}`) continue;
        const launch = /\s/.test(value) ? launches.get(use) : undefined;
        const result = launch
          ? `This hook cannot start: ${name} holds a space here, at which the shell splits the path.${alsoBlocks(file, { hook, launch }, launch.interpreter?.exitIfMissing ?? NOT_FOUND)}`
          : `${name} has no quotes, so this hook fails wherever it holds a space, at which the shell splits the path.`;
        yield {
          severity: launch ? 'error' : 'warning',
          span: source.span,
          hooks: [hook],
          message: `${result} Put it in double quotes.`,
          fixes: fix(file, 'Put the variable in quotes', source.replaceWith(`"${source.text}"`)),
        };
      }
    }
  },
};
