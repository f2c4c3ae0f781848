import { join } from 'node:path';
import { jsonValue } from '../../../formats/json';
import type { ProjectContext } from '../../../hosts/host';
import { ancestors } from '../../../platform/paths';
import { asFields, asText } from '../../../platform/unknown';
import type { Read, Toolchain } from './toolchain';

const LOCK_FILES = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock', npm: 'package-lock.json' };
const TAKES_FILES =
  /^(?:\w+=\S* )*(?:npx )?(?:jest|vitest|mocha|ava|tap|(?:node|tsx)\b.* --test|(?:bun|react-scripts) test)(?= |$)/;
const NAMES_TESTS = /\*|^["']?(?:\.\/)?(?:tests?|specs?|__tests__|src|lib)(?:\/|["']?$)|\.(?:test|spec)\./;

export function javaScript({ project, disk }: ProjectContext, read: Read): Toolchain {
  const manifest = asFields(jsonValue(read('package.json')));
  const scripts = asFields(manifest.scripts);
  const [byLock = 'npm'] = ancestors(project).flatMap((folder) =>
    Object.entries(LOCK_FILES).flatMap(([name, file]) => (disk.isFile(join(folder, file)) ? name : [])),
  );
  const manager = /^(?:npm|pnpm|yarn|bun)(?=@)/.exec(asText(manifest.packageManager) ?? '')?.[0] ?? byLock;
  const script = asText(scripts.test)?.trim() ?? '';
  // `npm init` writes a test script that only fails.
  const test = script && !script.includes('no test specified') ? `${manager} run test` : undefined;
  // Tests that the script names itself would run too, so they are taken out of it.
  const bare = script
    .split(/ +/)
    .filter(
      (word, index, all) =>
        !NAMES_TESTS.test(word) ||
        /^-(?!-(?:test|recursive)$)/.test(all[index - 1] ?? '') ||
        word.startsWith('-'),
    )
    .join(' ');
  const start =
    bare === script || scripts.pretest ? `${manager} run test${manager === 'npm' ? ' --' : ''}` : bare;
  const takesFiles = TAKES_FILES.test(script) && !/[;&|]/.test(script);
  return {
    test,
    lint: asText(scripts.lint) && `${manager} run lint`,
    only: takesFiles ? { files: /\.[cm]?[jt]sx?$/, command: start } : undefined,
  };
}
