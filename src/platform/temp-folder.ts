// Unlike an import of `node:fs/promises`, this costs a hook nothing until it is used.
import { promises as fs } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Runs `use` with an empty folder, and removes that afterwards. Failing to remove it is no error. */
export async function withTempFolder<T>(name: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await fs.mkdtemp(join(tmpdir(), `tackle-${name}-`));
  try {
    return await use(folder);
  } finally {
    await fs.rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}
