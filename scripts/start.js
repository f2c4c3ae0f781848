// Opens an editor with the packaged extension in it, on the given folder or on a sample project.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tempFolder } from '../test/support/sandbox.js';
import { prepareProfile, startCodeServer } from './lib/code-server.js';
import { CACHE, run } from './lib/run.js';
import { makeSample } from './lib/sample.js';
import { packageVsix, VSIX } from './lib/vsix.js';

// npm runs a script in the package's folder, and says in INIT_CWD where the user was.
const given = process.argv[2] && resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
if (given && !statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${given} is not a folder.`);
  process.exit(2);
}
// Leaving by `exit` stops the editor and removes the temp folders.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

await packageVsix();
const sample = given ? undefined : await makeSample();
const folder = given ?? sample.project;
// The sample has a home folder of its own, so that trying it leaves nothing in the user's.
const env = sample
  ? { ...process.env, HOME: sample.home, CLAUDE_CONFIG_DIR: undefined, TACKLE_HOME: undefined }
  : process.env;
const trustFlags = sample ? ['--disable-workspace-trust'] : [];

const desktop = await desktopEditor();
await (desktop ? openDesktop(desktop) : openInBrowser());

async function desktopEditor() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  const { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } =
    await import('@vscode/test-electron');
  try {
    const program = await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'vscode') });
    return { program, cli: resolveCliPathFromVSCodeExecutablePath(program) };
  } catch (error) {
    console.log(`Desktop VS Code could not be had (${error.message}), so code-server stands in.`);
    return undefined;
  }
}

async function openDesktop({ program, cli }) {
  const profile = prepareProfile(tempFolder());
  run(cli, [...profile, '--install-extension', VSIX], { env, shell: process.platform === 'win32' });
  const editor = spawn(program, [...profile, ...trustFlags, folder], {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: 'ignore',
  });
  const [code] = await once(editor, 'exit');
  if (code === 0) return;
  console.log('Desktop VS Code did not run, so code-server stands in.');
  await openInBrowser();
}

async function openInBrowser() {
  const password = randomBytes(12).toString('hex');
  const { address } = await startCodeServer({
    profile: tempFolder(),
    env: { ...env, PASSWORD: password, HASHED_PASSWORD: undefined },
    vsix: VSIX,
    flags: ['--auth', 'password', ...trustFlags, folder],
  });
  console.log(
    `\nOpen     http://${address}/?${new URLSearchParams({ folder })}\nPassword ${password}\n\nCtrl+C stops the editor.`,
  );
}
