import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import pidtree from 'pidtree';
import { MEGABYTE } from '../base/disk';
import { attempt, messageOf } from '../base/errors';
import type { Invocation, Reply } from '../hosts/firing';

export const MAX_OUTPUT_BYTES = MEGABYTE;
/** How long output may trail the exit. A program left in the background keeps the pipes open for good. */
const DRAIN_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;
const WINDOWS = process.platform === 'win32';

export interface Execution extends Reply {
  readonly durationMs: number;
  /** Whether there was more output than is kept. */
  readonly isCut: boolean;
}

/** Runs a program to its end. A timeout or `signal` ends it, with all that it has started. */
export async function execute(invocation: Invocation, signal?: AbortSignal): Promise<Execution> {
  const started = performance.now();
  return supervise(invocation, signal).catch((error: unknown) => ({
    exitCode: null,
    mishap: `the hook could not be started (${messageOf(error)})`,
    stdout: '',
    stderr: '',
    durationMs: Math.round(performance.now() - started),
    isCut: false,
  }));
}

async function supervise(invocation: Invocation, signal?: AbortSignal): Promise<Execution> {
  const { program, args, folder, variables, stdin, timeoutMs } = invocation;
  const started = performance.now();
  const child = spawn(program, args, { cwd: folder, env: variables, detached: !WINDOWS, windowsHide: true });
  const [stdout, stderr] = [new Capture(child.stdout), new Capture(child.stderr)];
  const closed = new Promise((done) => child.once('close', done));
  child.stdin.on('error', () => undefined).end(stdin); // A hook need not read its input.

  let killed: Promise<void> | undefined;
  const kill = (): void => {
    if (child.pid !== undefined) killed ??= killTree(child.pid);
  };
  const timer = setTimeout(kill, Math.min(timeoutMs, MAX_TIMER_MS));
  signal?.addEventListener('abort', kill);
  const [exitCode, endedBy] = (await once(child, 'exit').finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', kill);
  })) as [number | null, string | null];
  const durationMs = Math.round(performance.now() - started);
  await Promise.all([killed, Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })])]);

  const mishap = killed
    ? `the hook ran past its timeout of ${timeoutMs / 1000} s`
    : endedBy && `the hook was ended by ${endedBy}`;
  return {
    exitCode: killed ? null : exitCode,
    mishap: mishap ?? undefined,
    stdout: stdout.finish(),
    stderr: stderr.finish(),
    durationMs,
    isCut: stdout.isCut || stderr.isCut,
  };
}

/** The process group has those that lost their parent, and the tree those that left the group. */
async function killTree(pid: number): Promise<void> {
  if (WINDOWS) return void spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
  const descendants = await pidtree(pid).catch(() => []);
  for (const target of [-pid, ...descendants]) attempt(() => process.kill(target, 'SIGKILL'));
}

/** Keeps the start of a stream and reads on, so that the writer is never held up. */
class Capture {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;

  constructor(private readonly stream: Readable) {
    stream.on('data', (chunk: Buffer) => {
      if (!this.isCut) this.chunks.push(chunk);
      this.bytes += chunk.length;
    });
  }

  get isCut(): boolean {
    return this.bytes > MAX_OUTPUT_BYTES;
  }

  finish(): string {
    this.stream.destroy();
    return Buffer.concat(this.chunks).toString('utf8', 0, MAX_OUTPUT_BYTES);
  }
}
