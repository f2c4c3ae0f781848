import crossSpawn from 'cross-spawn';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { MEGABYTE } from '../disk';
import { currentEnvironment, type Variables } from '../environment';
import { messageOf } from '../errors';
import { killTree } from './kill-tree';
import { betweenPipes } from './sandbox';

export const MAX_OUTPUT_BYTES = MEGABYTE;
/** How long output may trail the exit. A program left in the background keeps the pipes open for good. */
const DRAIN_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;

export interface Job {
  /** Without `args`, a command line for the shell. */
  readonly program: string;
  readonly args?: readonly string[];
  readonly folder: string;
  readonly variables: Variables;
  readonly stdin?: string;
  readonly timeoutMs: number;
  /** Which part of too long an output is kept. By default, the start. */
  readonly keeps?: 'start' | 'end' | 'all';
  /** Adds a variable to its environment, by which a timeout finds even the daemons that it has started. */
  readonly isMarked?: boolean;
}

export interface Execution {
  /** Null for a program that did not exit by itself. */
  readonly exitCode: number | null;
  /** Why there is no exit code. It finishes the sentence "The program …". */
  readonly terminationReason?: string;
  readonly stdout: string;
  readonly stderr: string;
  readonly durationMs: number;
  /** Whether there was more output than is kept. */
  readonly isCut: boolean;
}

/** Runs a program to its end. A timeout or `signal` ends it, with all that it has started. */
export async function execute(job: Job, signal?: AbortSignal): Promise<Execution> {
  const started = performance.now();
  return supervise(job, signal).catch((error: unknown) => ({
    exitCode: null,
    terminationReason: `could not be started (${messageOf(error)})`,
    stdout: '',
    stderr: '',
    durationMs: Math.round(performance.now() - started),
    isCut: false,
  }));
}

async function supervise(job: Job, signal?: AbortSignal): Promise<Execution> {
  const { program, args, folder, variables, stdin, timeoutMs, keeps = 'start' } = job;
  const started = performance.now();
  signal?.throwIfAborted();
  const mark = job.isMarked ? `TACKLE_JOB_${randomBytes(8).toString('hex')}` : undefined;
  const env = mark ? { ...variables, [mark]: '1' } : variables;
  const detached = currentEnvironment().platform !== 'win32';
  const options = { cwd: folder, env, detached, windowsHide: true };
  const piped = betweenPipes(args ? [program, ...args] : ['sh', '-c', program], stdin);
  // cross-spawn starts npm's `.cmd` shims on Windows. There, it would take a shell's exit code 1 for a missing program.
  const start = args ? (crossSpawn as typeof spawn) : spawn;
  const child = piped
    ? spawn('bash', piped, options)
    : start(program, args ?? [], { ...options, shell: !args });
  const [stdout, stderr] = [new Capture(child.stdout, keeps), new Capture(child.stderr, keeps)];
  const closed = new Promise((done) => child.once('close', done));
  child.stdin.on('error', () => undefined).end(stdin); // A program need not read its input.

  let killed: Promise<void> | undefined;
  const kill = (): void => {
    if (child.pid !== undefined) killed ??= killTree(child.pid, mark);
  };
  const timer = setTimeout(kill, Math.min(timeoutMs, MAX_TIMER_MS));
  signal?.addEventListener('abort', kill);
  const [exitCode, endedBy] = (await once(child, 'exit').finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', kill);
  })) as [number | null, string | null];
  const durationMs = Math.round(performance.now() - started);
  await Promise.all([killed, Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })])]);

  const whyKilled = signal?.aborted ? 'was interrupted' : `ran past its timeout of ${timeoutMs / 1000} s`;
  const terminationReason = killed ? whyKilled : endedBy && `was ended by ${endedBy}`;
  return {
    exitCode: killed ? null : exitCode,
    terminationReason: terminationReason ?? undefined,
    stdout: stdout.finish(),
    stderr: stderr.finish(),
    durationMs,
    isCut: stdout.isCut || stderr.isCut,
  };
}

/** Keeps a part of a stream and reads on, so that the writer is never held up. */
class Capture {
  private readonly chunks: Buffer[] = [];
  private bytes = 0;
  private dropped = 0;

  constructor(
    private readonly stream: Readable,
    private readonly keeps: Job['keeps'],
  ) {
    stream.on('data', (chunk: Buffer) => {
      if (keeps !== 'start' || !this.isCut) this.chunks.push(chunk);
      this.bytes += chunk.length;
      while (keeps === 'end' && this.bytes - this.dropped > MAX_OUTPUT_BYTES)
        this.dropped += this.chunks.shift()?.length ?? 0;
    });
  }

  get isCut(): boolean {
    return this.keeps !== 'all' && this.bytes > MAX_OUTPUT_BYTES;
  }

  finish(): string {
    this.stream.destroy();
    return Buffer.concat(this.chunks).toString('utf8', 0, this.isCut ? MAX_OUTPUT_BYTES : undefined);
  }
}
