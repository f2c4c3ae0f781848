// Temp projects, and child processes that inherit nothing from the developer's machine.
import { execFileSync, spawn } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'tackle-')));
process.once('exit', () => {
  endStragglers();
  removeBusy(scratch);
});

/** Hooks leave detached processes at work, which would write on. Each has its home in this run's scratch folder. */
function endStragglers() {
  const pids = process.platform === 'linux' ? readdirSync('/proc').filter(Number) : [];
  for (const pid of pids) {
    try {
      if (`\0${readFileSync(`/proc/${pid}/environ`, 'utf8')}`.includes(`\0HOME=${scratch}/`))
        process.kill(Number(pid), 'SIGKILL');
    } catch {
      // It has ended, or is another user's.
    }
  }
}

/** Node's own retries do not list a folder again, so they never get past a file that was written meanwhile. */
function removeBusy(path, tries = 20) {
  try {
    rmSync(path, { recursive: true, maxRetries: 1 });
  } catch (error) {
    if (tries === 1 || !['ENOTEMPTY', 'EBUSY', 'EPERM'].includes(error.code)) throw error;
    removeBusy(path, tries - 1);
  }
}

export const tempFolder = () => mkdtempSync(join(scratch, 't'));

/** An allow-list: no key, no proxy and no agent configuration gets through. */
export function cleanEnvironment(home, extra = {}) {
  const TMPDIR = join(home, 'tmp');
  mkdirSync(TMPDIR, { recursive: true });
  if (process.platform === 'win32') {
    const { PATH, PATHEXT, SystemRoot, ComSpec } = process.env;
    return { HOME: home, USERPROFILE: home, TEMP: TMPDIR, PATH, PATHEXT, SystemRoot, ComSpec, ...extra };
  }
  const PATH = [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
  return { HOME: home, TMPDIR, PATH, SHELL: '/bin/bash', LANG: 'C.UTF-8', ...extra };
}

/** Marks a fixture's content as having the run bit. */
export const executable = (content) => ({ [executable.mark]: content });
executable.mark = Symbol('executable');

/** A project and a home folder of its own. The project's name has a space and an accent, as users' do. */
export class Sandbox {
  /** `files` maps paths to text, bytes or JSON values. A path that starts with `~/` is in the home folder. */
  constructor(files = {}, { name = 'my café', platform = process.platform } = {}) {
    this.platform = platform;
    this.root = tempFolder();
    this.project = join(this.root, name);
    this.home = join(this.root, 'home');
    mkdirSync(this.project);
    this.variables = cleanEnvironment(this.home);
    this.write(files);
  }

  get environment() {
    return {
      platform: this.platform,
      home: this.home,
      variables: this.variables,
      systemRoot: this.root,
      loginShell: () => this.loginShell,
    };
  }

  path(name) {
    return name.startsWith('~/') ? join(this.home, name.slice(2)) : resolve(this.project, name);
  }

  write(files) {
    for (const [name, value] of Object.entries(files)) {
      const content = value[executable.mark] ?? value;
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      mkdirSync(dirname(this.path(name)), { recursive: true });
      writeFileSync(this.path(name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      if (value[executable.mark]) chmodSync(this.path(name), 0o755);
    }
  }

  edit(name, change) {
    this.write({ [name]: change(this.read(name)) });
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  readJson(name) {
    return JSON.parse(this.read(name));
  }

  has(name) {
    return existsSync(this.path(name));
  }

  remove(name) {
    removeBusy(this.path(name));
  }

  git(...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    const options = { cwd: this.project, env: this.variables, encoding: 'utf8', stdio: 'pipe' };
    return execFileSync('git', [...identity, ...args], options);
  }

  /** Runs a program in the project to its end, or kills it after `timeout` ms. `drive` takes over its input. */
  run(program, args, { cwd = '.', env = {}, input = '', drive, timeout = 60_000 } = {}) {
    return new Promise((done, failed) => {
      const options = {
        cwd: this.path(cwd),
        env: { ...this.variables, ...env },
        timeout,
        killSignal: 'SIGKILL',
      };
      const child = spawn(program, args, options);
      const output = { stdout: '', stderr: '' };
      for (const stream of ['stdout', 'stderr']) {
        child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
      }
      child.stdin.on('error', () => {}); // A program may exit without reading its input.
      if (drive) drive(child).catch(failed);
      else child.stdin.end(input);
      child.on('error', failed).on('close', (code) => done({ code, ...output }));
    });
  }

  /** Runs the built `tackle`. A last argument that is an object holds options for `run`. */
  tackle(...args) {
    const { from = REPOSITORY, ...options } = typeof args.at(-1) === 'object' ? args.pop() : {};
    return this.run(process.execPath, [join(from, 'dist/cli.cjs'), ...args], options);
  }
}
