import { join, posix } from 'node:path';
import type { ProjectContext } from '../../../hosts/host';
import type { Read, Toolchain } from './toolchain';

export function python({ project, environment, disk }: ProjectContext, read: Read): Toolchain {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt']
    .map(read)
    .join('\n');
  const paths = ['.', 'test', 'tests'].flatMap((folder) =>
    disk.list(join(project, folder)).map((name) => posix.join(folder, name)),
  );
  const named = (pattern: RegExp): string[] => paths.filter((path) => pattern.test(posix.basename(path)));
  const uses = (tool: string): boolean =>
    new RegExp(`^\\[(?:tool\\.)?${tool}\\b`, 'm').test(settings) ||
    named(new RegExp(`^\\.?${tool}(?:\\.toml)?$`)).length > 0;
  const lint = uses('ruff') ? 'ruff check .' : uses('flake8') ? 'flake8 .' : undefined;

  const tests = named(/^test_.*\.py$/);
  const namesPytest = /\bpytest\b/.test(settings) || named(/^(?:pytest\.ini|conftest\.py)$/).length > 0;
  if (!namesPytest && tests.length === 0) return { lint };
  const [folder = '.', ...others] = new Set(tests.map((path) => posix.dirname(path)));
  if (namesPytest || others.length > 0 || !tests.map(read).every(isForUnittest))
    return { test: 'pytest', lint, only: { files: /\.py$/, command: 'pytest' } };
  const unittest = `${environment.platform === 'win32' ? 'python' : 'python3'} -m unittest`;
  // By itself, unittest looks only in the top folder and in packages.
  const isFound = folder === '.' || paths.includes(`${folder}/__init__.py`);
  return {
    test: isFound ? unittest : `${unittest} discover -s ${folder}`,
    lint,
    only: { files: /\.py$/, command: unittest },
  };
}

function isForUnittest(code: string): boolean {
  return /\bunittest\b[^]*TestCase\b/.test(code) && !/\bpytest\b|^def test/m.test(code);
}
