import { dirname, join } from 'node:path';
import type { Disk } from '../../../platform/disk';
import type { FileChange } from '../../../platform/file-change';
import { SKILL_FILE } from '../../inventory/discover';
import type { Definition, Inventory } from '../../inventory/model';
import { readingsOf } from '../../inventory/readers';
import type { Fix, Rule } from '../rule';
import { shown } from '../shown';
import { firstLine } from './definition-rule';

type Move = Extract<FileChange, { kind: 'move' }>;

const REASONS: Partial<Record<NonNullable<Definition['misplaced']>, string>> = {
  name: `its file must be named exactly ${SKILL_FILE}`,
  depth: 'its folder is one level too deep',
  loose: 'it needs a folder of its own',
};

export const skillLocation: Rule = {
  id: 'skill-location',
  *check(file, inventory) {
    if (file.kind === 'skill' && file.misplaced === 'link') {
      const message = `${file.host.title} does not load this skill: its ${SKILL_FILE} is a link. Link the skill's folder instead, or put a copy here.`;
      yield { severity: 'error', span: firstLine(file), message };
    }
    const reason = file.kind === 'skill' && file.misplaced && REASONS[file.misplaced];
    if (!reason) return;
    const prefix = file.place.plugin ? `${file.place.plugin.name}:` : '';
    const target = join(file.place.path, file.name.slice(prefix.length), SKILL_FILE);
    const message = `${file.host.title} does not load this skill: ${reason}. Move it to ${shown(target, inventory)}.`;
    // The move would change a skill that works for another host.
    const needsReview = readingsOf(file, inventory).some(({ misplaced }) => !misplaced);
    const fixes = fixesFor(file, target, inventory).map((fix) =>
      needsReview ? { ...fix, needsReview } : fix,
    );
    yield { severity: 'error', span: firstLine(file), message, fixes };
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
