import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPackages } from './packages.js';
import { ROOT, run } from './run.js';

const { name, version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

export const VSIX = join(ROOT, `${name}-${version}.vsix`);

export function build() {
  installPackages();
  run(process.execPath, ['scripts/build.js']);
}

export async function packageVsix() {
  build();
  const { createVSIX } = await import('@vscode/vsce');
  await createVSIX({
    cwd: ROOT,
    packagePath: VSIX,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
