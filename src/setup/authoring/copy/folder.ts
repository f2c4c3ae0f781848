import { join, relative } from 'node:path';
import { SKILL_FILE } from '../../../analysis/inventory/discover';
import type { Inventory } from '../../../analysis/inventory/model';
import { shown } from '../../../analysis/rules/shown';
import { setYamlKey } from '../../../formats/yaml-edit';
import { parseYaml } from '../../../formats/yaml-tree';
import { Disk } from '../../../platform/disk';
import { Refusal } from '../../../platform/errors';
import type { FileChange } from '../../../platform/file-change';
import { isInside } from '../../../platform/paths';
import { applyEdits } from '../../../platform/text';

const MAX_FILES = 2000;
const NOT_COPIED = ['node_modules', '.git', '.venv', '__pycache__'];

/** A YAML file in the skill's folder, and the setting in it that must be false. */
interface Policy {
  readonly file: string;
  readonly path: readonly string[];
}

/** Copies all that lies beside a skill's own file. A link is followed only to a file in the same folder. */
export function copyFolder(
  inventory: Inventory,
  from: string | undefined,
  to: string,
  policy: Policy | undefined,
): { changes: FileChange[]; lost: string[] } {
  // Its own disk, or the editor would go on watching all that is looked at here.
  const disk = new Disk();
  const { files, skipped } = from ? contentsOf(disk, from) : { files: [], skipped: [] };
  const changes = files.flatMap(({ name, path }): FileChange[] =>
    name === SKILL_FILE || name === (policy && join(policy.file))
      ? []
      : [{ kind: 'copy', from: path, path: join(to, name) }],
  );
  if (policy) {
    const old = files.find(({ name }) => name === join(policy.file));
    const text = withPolicy((old && disk.readText(old.path)?.text) ?? '', policy);
    changes.push({ kind: 'create', path: join(to, policy.file), text });
  }
  const names = skipped.map((path) => shown(path, inventory)).join(', ');
  return { changes, lost: names ? [`Links and installed files are left out: ${names}.`] : [] };
}

function contentsOf(
  disk: Disk,
  root: string,
): { files: { name: string; path: string }[]; skipped: string[] } {
  const [files, skipped, folders] = [[] as { name: string; path: string }[], [] as string[], [root]];
  for (const folder of folders) {
    for (const entry of disk.list(folder)) {
      const path = join(folder, entry);
      const isOwn = disk.realPath(path) === join(disk.realPath(folder), entry);
      if (disk.isFolder(path) && isOwn && !NOT_COPIED.includes(entry)) folders.push(path);
      else if (disk.isFile(path) && entry !== '.git' && isInside(disk.realPath(root), disk.realPath(path)))
        files.push({ name: relative(root, path), path });
      else if (path !== join(root, SKILL_FILE)) skipped.push(path);
    }
    if (files.length + folders.length > MAX_FILES)
      throw new Refusal(`This skill has over ${MAX_FILES} files, which is more than Tackle copies.`);
  }
  return { files, skipped };
}

function withPolicy(text: string, { file, path }: Policy): string {
  const { root, errors } = parseYaml({ text, origin: (offset) => offset });
  const edit = errors.length === 0 && setYamlKey({ text, root }, path, false);
  if (!edit) throw new Refusal(`The skill's ${file} is not the YAML that the host expects. Fix it first.`);
  return applyEdits(text, [edit]);
}
