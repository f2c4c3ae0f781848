// The machine's own configuration, for one sandbox. The real /etc is never written.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Lays files over /etc for all that the sandbox runs from now on, read-only and in a private mount namespace.
 * `files` maps paths below /etc to their content. Like scripts/offline, it needs Linux and root.
 */
export function withEtc(sandbox, files) {
  const layer = join(sandbox.root, 'etc');
  mkdirSync(layer);
  sandbox.write(Object.fromEntries(Object.entries(files).map(([name, value]) => [join(layer, name), value])));
  const mount = 'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"';
  const run = sandbox.run.bind(sandbox);
  sandbox.run = (program, args, options) =>
    run('unshare', ['--mount', 'sh', '-c', mount, layer, program, ...args], options);
  return sandbox;
}

export const canLayOverEtc = process.platform === 'linux' && process.getuid() === 0;
