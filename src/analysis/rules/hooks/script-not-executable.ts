import { isExecutable } from '../../../platform/programs';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { alsoBlocks, NOT_EXECUTABLE, scriptsIn } from './support/launches';

export const scriptNotExecutable: Rule = {
  id: 'script-not-executable',
  *check(file, inventory) {
    for (const use of scriptsIn(file)) {
      const { hook, launch, word, path } = use;
      if (
        launch.interpreter ||
        !inventory.disk.isFile(path) ||
        isExecutable(path, inventory.environment, inventory.disk)
      )
        continue;
      if (hook.launches.some(({ program }) => program === 'chmod')) continue;
      const isFirst = word.source.span.start === hook.line?.span.start;
      // The host fills in a plugin's folder itself.
      if (
        file.host.hookFacts.makesExecutable &&
        isFirst &&
        (file.place.plugin ?? word.variables.length === 0)
      )
        continue;
      yield {
        severity: launch.guard === 'checked' ? 'warning' : 'error',
        isSuspect: true,
        span: word.source.span,
        hooks: [hook],
        message: `This hook cannot start: ${shown(path, inventory)} is not executable.${alsoBlocks(file, use, NOT_EXECUTABLE)} Run chmod +x on it.`,
        fixes: [{ title: 'Make the script executable', changes: [{ kind: 'make-executable', path }] }],
      };
    }
  },
};
