import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import pidtree from 'pidtree';
import { currentEnvironment } from '../environment';
import { attempt } from '../errors';

/**
 * Ends a process with all that it has started. A group has those that lost their parent, and the tree those that
 * left the group. A daemon has done both, and only the inherited variable `mark` tells whose it is.
 */
export async function killTree(pid: number, mark?: string): Promise<void> {
  if (currentEnvironment().platform === 'win32') {
    const { status } = spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    // The wait for the program must end even where taskkill is missing or forbidden.
    if (status !== 0) attempt(() => process.kill(pid));
    return;
  }
  const tree = [pid, ...(await pidtree(pid).catch(() => [])), ...(mark ? pidsWithVariable(mark) : [])];
  for (const target of tree.flatMap((each) => [-each, each])) attempt(() => process.kill(target, 'SIGKILL'));
}

/** Only Linux tells. */
function pidsWithVariable(variable: string): number[] {
  return (attempt(() => readdirSync('/proc')) ?? [])
    .map(Number)
    .filter((pid) => pid && attempt(() => readFileSync(`/proc/${pid}/environ`))?.includes(`${variable}=`));
}
