import { basename, dirname, join } from 'node:path';
import { SKILL_FILE } from '../../inventory/discover';
import type { Definition, Inventory } from '../../inventory/model';
import type { FileChange, Fix, Rule } from '../rule';
import { firstLine, shown } from './definition-rule';

const REASONS = {
  name: `its file must be named exactly ${SKILL_FILE}`,
  depth: 'its folder lies one level too deep',
  loose: 'it needs a folder of its own',
  'other-hosts': 'only other hosts, such as Codex and Gemini, read this folder',
};

export const skillLocation: Rule = {
  id: 'skill-location',
  *check(file, inventory) {
    if (file.kind === 'settings' || !file.misplaced) return;
    const target = join(file.place.path, file.name, SKILL_FILE);
    const problem = `${file.host.title} does not load this skill: ${REASONS[file.misplaced]}.`;
    const span = firstLine(file);
    if (file.misplaced === 'other-hosts') {
      const message = `${problem} To use it there too, link or copy its folder to ${shown(dirname(target), inventory)}.`;
      yield { severity: 'info', span, message };
    } else {
      const message = `${problem} Move it to ${shown(target, inventory)}.`;
      yield { severity: 'error', span, message, fixes: fixesFor(file, target, inventory) };
    }
  },
};

function fixesFor({ source: { path }, misplaced }: Definition, target: string, inventory: Inventory): Fix[] {
  const title = `Move to ${shown(target, inventory)}`;
  const move = (from: string, to: string): FileChange => ({ kind: 'move', path: from, to });
  if (inventory.disk.stat(misplaced === 'depth' ? dirname(target) : target)) return [];
  if (misplaced !== 'depth') return [{ title, changes: [move(path, target)] }];
  // The whole folder moves, so that the skill keeps its other files.
  const rename = basename(path) === SKILL_FILE ? [] : [move(path, join(dirname(path), SKILL_FILE))];
  return [{ title, changes: [...rename, move(dirname(path), dirname(target))] }];
}
