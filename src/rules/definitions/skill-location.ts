import { dirname, join } from 'node:path';
import type { Disk } from '../../base/disk';
import { SKILL_FILE } from '../../inventory/discover';
import type { Definition, Inventory } from '../../inventory/model';
import type { FileChange, Fix, Rule } from '../rule';
import { shown } from '../shown';
import { firstLine } from './definition-rule';

type Move = Extract<FileChange, { kind: 'move' }>;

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

function fixesFor(file: Definition, target: string, inventory: Inventory): Fix[] {
  const changes = movesFor(file, target, inventory.disk);
  const overwrites = changes.some(({ to }) => inventory.disk.stat(to));
  return overwrites ? [] : [{ title: `Move to ${shown(target, inventory)}`, changes }];
}

function movesFor({ source: { path }, misplaced }: Definition, target: string, disk: Disk): Move[] {
  const move = (from: string, to: string): Move => ({ kind: 'move', path: from, to });
  if (misplaced !== 'depth') return [move(path, target)];
  // The skill's other files go with it.
  const [from, to] = [dirname(path), dirname(target)];
  // Unpacking an archive often leaves a folder inside its namesake.
  if (dirname(from) === to) return disk.list(from).map((name) => move(join(from, name), join(to, name)));
  return [move(from, to)];
}
