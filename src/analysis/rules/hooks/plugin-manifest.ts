import type { Rule } from '../rule';
import { mismatches } from './support/shapes';
import { isManifest } from './support/table';

export const pluginManifest: Rule = {
  id: 'plugin-manifest',
  *check(file) {
    if (file.kind !== 'settings' || !isManifest(file) || file.problem || file.root?.type !== 'object') return;
    const { title, hookFacts } = file.host;
    if (!hookFacts.manifest) return;
    for (const { what, span, fixes } of mismatches(file, 'the manifest', file.root, hookFacts.manifest)) {
      yield {
        severity: 'error',
        stops: true,
        span,
        fixes,
        message: `${title} drops this whole plugin, with its hooks, skills and agents: ${what}.`,
      };
    }
  },
};
