import type { Authoring } from '../authoring';
import { hookFacts } from './hook-facts';
import { checkoutOf } from './layers';

export const authoring: Authoring = {
  scriptBase(context) {
    const folder = checkoutOf(context);
    // Outside a repository, the host reads a project's hooks only when it starts in that very folder.
    const outside =
      context.environment.platform === 'win32' ? '.' : '$(git rev-parse --show-toplevel 2>/dev/null || pwd)';
    return folder
      ? { folder, word: hookFacts.variables.projectWord }
      : { folder: context.project, word: outside };
  },
};
