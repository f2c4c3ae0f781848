import { join, relative } from 'node:path';
import type { Rule } from '../rule';
import { fix } from './support/fixes';
import { alsoBlocks, anchor, filesIn, ownRoot } from './support/launches';

export const scriptRelative: Rule = {
  id: 'script-relative',
  *check(file, { disk, project }) {
    const { drift, variables } = file.host.hookFacts;
    if (!drift) return;
    for (const use of filesIn(file)) {
      const { hook, launch, word, path, drifts, role } = use;
      // What is missing even now is left to the rules about that.
      if (!drifts || !disk.stat(path) || (role === 'folder' && path === project)) continue;
      const own = join(ownRoot(file, hook) ?? project, relative(project, path));
      const blocks =
        launch.guard === 'checked' ? '' : alsoBlocks(file, use, launch.interpreter?.exitIfMissing);
      yield {
        severity: 'warning',
        span: word.source.span,
        hooks: [hook],
        message: `The path is relative: ${file.host.title} runs hooks in ${drift.folder}, so it is not found ${drift.when}.${blocks} Start it from ${variables.project ? 'a variable that holds a fixed folder' : variables.projectWord}.`,
        fixes: fix(
          file,
          'Start the path from a fixed folder',
          anchor(file, use, file.place.plugin && disk.stat(own) ? own : path),
        ),
      };
    }
  },
};
