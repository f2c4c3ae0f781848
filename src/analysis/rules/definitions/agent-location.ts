import { basename, join } from 'node:path';
import type { Definition } from '../../inventory/model';
import type { Rule } from '../rule';
import { shown } from '../shown';
import { firstLine } from './definition-rule';

export const agentLocation: Rule = {
  id: 'agent-location',
  *check(file, inventory) {
    if (file.kind !== 'agent' || !file.misplaced) return;
    const { path } = file.source;
    const to = join(file.place.path, basename(path));
    const canMove = file.misplaced === 'depth' && !inventory.disk.stat(to);
    yield {
      severity: 'error',
      span: firstLine(file),
      message: `${file.host.title} does not load this agent: ${reasonFor(file)}`,
      fixes: canMove
        ? [{ title: `Move to ${shown(to, inventory)}`, changes: [{ kind: 'move', path, to }] }]
        : [],
    };
  },
};

function reasonFor({ misplaced, place }: Definition): string {
  if (misplaced === 'depth') return 'it does not look in subfolders. Move the file up.';
  if (misplaced === 'link') return 'it does not follow links to files. Put a copy here.';
  return `it reads only ${place.layout?.ending ?? 'other'} files here. "Copy to Host…" converts another host's agent.`;
}
