import { isAbsolute } from 'node:path';
import { isInside, projectRelative } from '../../../platform/paths';
import type { Edit } from '../../../platform/text';
import type { Inventory } from '../../inventory/model';
import type { Rule } from '../rule';
import { fix } from './support/fixes';
import { anchor, filesIn, quotedPath, type FileUse } from './support/launches';
import { isShared } from './support/table';

const HOME_FOLDER = /^(\/(Users|home)\/[^/]+|\/root|[A-Za-z]:\/Users\/[^/]+)\//;

export const pathPersonal: Rule = {
  id: 'path-personal',
  *check(file, inventory) {
    for (const use of isShared(file) ? filesIn(file) : []) {
      const { hook, word, path } = use;
      const written = word.source.text.replace(/^["']/, '');
      const isOwn =
        isAbsolute(written) &&
        [inventory.project, inventory.environment.home].some((folder) => isInside(folder, path));
      if (!isOwn && !HOME_FOLDER.test(written)) continue;
      yield {
        severity: 'warning',
        span: word.source.span,
        hooks: [hook],
        message: `The path holds on one machine only, but this file is shared, so the hook fails for everyone else. Start it from ${file.host.hookFacts.variables.projectWord} or $HOME.`,
        fixes: fix(
          file,
          'Start the path from a variable',
          anchor(file, use, path) ?? fromHome(use, inventory),
        ),
      };
    }
  },
};

function fromHome({ hook, word, path }: FileUse, { environment: { home } }: Inventory): Edit | undefined {
  if (!hook.line || !isInside(home, path)) return undefined;
  return word.source.replaceWith(quotedPath('$HOME', projectRelative(home, path)));
}
