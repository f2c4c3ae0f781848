// code-server is VS Code's workbench and extension host behind a web server.
import { spawn } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { CACHE, findOnPath, npm, run } from './run.js';

const CONDA_VERSION = '4.114.0';
/** The last release that runs on Node 20. */
const NPM_VERSION = '4.100.3';
const QUIET_FLAGS = ['telemetry', 'update-check', 'getting-started-override', 'proxy'].map(
  (name) => `--disable-${name}`,
);

const SOURCES = [
  {
    folder: join(CACHE, `code-server-${CONDA_VERSION}`),
    command: (folder) => [join(folder, 'bin/node'), join(folder, 'share/code-server/out/node/entry.js')],
    install: installWithConda,
  },
  {
    folder: join(CACHE, `code-server-${NPM_VERSION}`),
    command: (folder) => [process.execPath, join(folder, 'node_modules/code-server/out/node/entry.js')],
    install: installWithNpm,
  },
];

/** The command that starts code-server, which is fetched the first time: from conda-forge if it can be, else from npm. */
export function codeServerCommand() {
  const marker = ({ folder }) => join(folder, '.installed');
  const ready = SOURCES.find((source) => existsSync(marker(source)));
  if (ready) return ready.command(ready.folder);
  for (const source of SOURCES) {
    try {
      rmSync(source.folder, { recursive: true, force: true });
      source.install(source.folder);
      writeFileSync(marker(source), '');
      return source.command(source.folder);
    } catch (error) {
      console.error(error.message);
    }
  }
  throw new Error('code-server could not be installed. It needs micromamba, or npm with a C++ compiler.');
}

function installWithConda(folder) {
  const conda = findOnPath('micromamba', 'mamba', 'conda');
  if (!conda) throw new Error('There is no micromamba here, so code-server comes from npm.');
  console.log('Fetching code-server…');
  run(conda, [
    'create',
    '-q',
    '-y',
    '-p',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    `code-server=${CONDA_VERSION}`,
  ]);
}

/** Its own install script downloads binaries and builds every native module. These are the steps that it needs. */
function installWithNpm(folder) {
  const install = (cwd, ...names) =>
    npm(
      ['install', '--ignore-scripts', '--omit=dev', '--no-audit', '--no-fund', '--loglevel=error', ...names],
      { cwd },
    );
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  install(folder, `code-server@${NPM_VERSION}`, '@vscode/ripgrep@1.18');
  const vscode = join(folder, 'node_modules/code-server/lib/vscode');
  install(vscode);
  install(join(vscode, 'extensions'));
  npm(['rebuild', 'argon2'], { cwd: folder });
  for (const name of ['node-pty', '@vscode/spdlog']) {
    npm(['exec', '-c', 'node-gyp rebuild -j max'], {
      cwd: join(vscode, 'node_modules', name),
      stdio: 'ignore',
    });
  }
  const bin = join(vscode, 'node_modules/@vscode/ripgrep/bin');
  mkdirSync(bin, { recursive: true });
  copyFileSync(
    createRequire(join(folder, 'package.json')).resolve(
      `@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg`,
    ),
    join(bin, 'rg'),
  );
}

/**
 * Starts code-server on a free loopback port, with all its state in `profile` and `vsix` installed.
 * Resolves to its `address` and a way to `stop` it.
 */
export async function startCodeServer({ profile, env: given, vsix, settings, flags }) {
  const [node, entry] = codeServerCommand();
  // Without VSCODE_CLI, the extension host takes its PATH from a login shell.
  const env = {
    ...given,
    EXTENSIONS_GALLERY: '{}',
    VSCODE_CLI: '1',
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  const args = [entry, '--config', join(profile, 'config.yaml'), ...prepareProfile(profile, settings)];
  if (vsix)
    run(node, [...args, '--install-extension', vsix], { env, stdio: ['ignore', 'ignore', 'inherit'] });

  const server = spawn(
    node,
    [...args, '--bind-addr', '127.0.0.1:0', '--ignore-last-opened', ...QUIET_FLAGS, ...flags],
    {
      env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  const stop = () => {
    process.off('exit', stop);
    try {
      process.kill(-server.pid, 'SIGKILL');
    } catch {
      // It has stopped already.
    }
  };
  process.once('exit', stop);
  return { address: await addressOf(server), stop };
}

/** Writes an editor's settings into `profile`, and returns the flags that make it keep its state there. */
export function prepareProfile(profile, settings) {
  const quiet = {
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'chat.disableAIFeatures': true,
    // As on the desktop. code-server's default would hide every fault with unsaved text.
    'files.autoSave': 'off',
    // Likewise. Its search for ports runs in the extension host, and would count as Tackle's idle time.
    'remote.autoForwardPortsSource': 'output',
  };
  mkdirSync(join(profile, 'data/User'), { recursive: true });
  writeFileSync(join(profile, 'data/User/settings.json'), JSON.stringify({ ...quiet, ...settings }));
  return ['--user-data-dir', join(profile, 'data'), '--extensions-dir', join(profile, 'extensions')];
}

function addressOf(server) {
  let output = '';
  return new Promise((found, failed) => {
    const fail = () => failed(new Error(`code-server did not start:\n${output}`));
    setTimeout(fail, 60_000).unref();
    server.on('error', failed).on('close', fail);
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (text) => {
        const address = /listening on http:\/\/([\d.:]+)\//.exec(
          (output = (output + text).slice(-10_000)),
        )?.[1];
        if (address) found(address);
      });
    }
  });
}
