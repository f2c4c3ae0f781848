import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { currentEnvironment } from '../environment';
import { attempt } from '../errors';

/** A hook's command is wrapped in a shell or two. */
const GENERATIONS = 4;

/** This process's parent, its parent's parent and so on. On Windows, only the first. */
export function ancestorPids({ platform } = currentEnvironment()): number[] {
  const pids = [process.ppid];
  for (const pid of pids) {
    const parent = pids.length < GENERATIONS ? parentOf(pid, platform) : 0;
    if (parent > 1) pids.push(parent);
  }
  return pids;
}

function parentOf(pid: number, platform: NodeJS.Platform): number {
  if (platform === 'win32') return 0;
  if (platform !== 'linux') return Number(spawnSync('ps', ['-o', 'ppid=', '-p', String(pid)]).stdout);
  return Number(
    /^PPid:\s*(\d+)/m.exec(attempt(() => readFileSync(`/proc/${pid}/status`, 'utf8')) ?? '')?.[1],
  );
}
