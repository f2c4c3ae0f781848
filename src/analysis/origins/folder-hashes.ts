// The two hashes by which the `skills` CLI knows a skill's folder.
import { createHash } from 'node:crypto';
import { objectId } from '../../platform/git/object-id';
import { grouped } from '../../platform/grouped';

export interface HashedFile {
  /** From the folder, with `/`. */
  readonly name: string;
  readonly bytes: Buffer;
  readonly isExecutable: boolean;
}

/** Its own: of each name and content, in the order of the user's locale. */
export function contentHash(files: readonly HashedFile[]): string {
  const hash = createHash('sha256');
  for (const { name, bytes } of files.toSorted((a, b) => a.name.localeCompare(b.name)))
    hash.update(name).update(bytes);
  return hash.digest('hex');
}

/** The id that git gives the folder's tree. */
export function treeHash(files: readonly HashedFile[]): string {
  // With its slash, a folder's name sorts as git has it.
  const entries = [...grouped(files, ({ name }) => [name.replace(/(?<=\/)[^]*/, '')])]
    .sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
    .flatMap(([name, members]) => {
      const [file] = members;
      const inner = members.map((each) => ({ ...each, name: each.name.slice(name.length) }));
      const [mode, id] =
        file?.name === name
          ? [file.isExecutable ? 100755 : 100644, objectId('blob', file.bytes)]
          : [40000, treeHash(inner)];
      return [Buffer.from(`${mode} ${name.replace('/', '')}\0`), Buffer.from(id, 'hex')];
    });
  return objectId('tree', Buffer.concat(entries));
}
