// Finds the commands with which a project tests and lints itself.
import { delimiter, join, posix } from 'node:path';
import { jsonValue } from '../base/json';
import { ancestors } from '../base/paths';
import { findProgram } from '../base/programs';
import { asFields, asText } from '../base/unknown';
import type { Surroundings } from '../hosts/host';
import { skipped, type Outcome, type Turn } from './action';
import { outcomeOf, quoted, runCommand } from './command';

export interface Toolchain {
  readonly test?: string;
  readonly lint?: string;
  /** The command for only some test files, which match `files`. Without one, all tests run. */
  readonly only?: { readonly files: RegExp; readonly line: (files: readonly string[]) => string };
}

/** A file's text, or an empty one. */
type Read = (name: string) => string;

const LOCK_FILES = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock', npm: 'package-lock.json' };
const TAKES_FILES =
  /^(?:\w+=\S* )*(?:npx )?(?:jest|vitest|mocha|ava|tap|(?:node|tsx)\b.* --test|(?:bun|react-scripts) test)(?= |$)/;
const NAMES_TESTS = /\*|^["']?(?:\.\/)?(?:tests?|specs?|__tests__|src|lib)(?:\/|["']?$)|\.(?:test|spec)\./;
const OWN_PROGRAMS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts', 'venv/bin'];

const words = (files: readonly string[]): string => files.map(quoted).join(' ');

/** What the project says of itself comes before what its language usually does. */
export function toolchainsOf(surroundings: Surroundings): Toolchain[] {
  const { project, disk } = surroundings;
  const read: Read = (name) => disk.readText(join(project, name))?.text ?? '';
  const has = (...names: string[]): boolean => names.some((name) => disk.stat(join(project, name)));
  const target = (name: string): string | undefined =>
    new RegExp(`^${name} *:(?!=)`, 'm').test(read('Makefile') || read('makefile'))
      ? `make ${name}`
      : undefined;
  const packages = (files: readonly string[]): string =>
    words([...new Set(files.map((file) => `./${posix.dirname(file)}`))]);
  const chains: (Toolchain | false)[] = [
    javaScript(surroundings, read),
    { test: target('test') ?? target('check'), lint: target('lint') },
    python(surroundings, read),
    has('go.mod') && {
      test: 'go test ./...',
      lint: 'go vet ./...',
      only: { files: /\.go$/, line: (files) => `go test ${packages(files)}` },
    },
    has('Cargo.toml') && { test: 'cargo test', lint: 'cargo clippy' },
    has('gradlew') && { test: './gradlew test' },
    has('pom.xml') && { test: has('mvnw') ? './mvnw test' : 'mvn test' },
    has('.rspec') && {
      test: 'bundle exec rspec',
      only: { files: /\.rb$/, line: (files) => `bundle exec rspec ${words(files)}` },
    },
    has('.rubocop.yml') && { lint: 'bundle exec rubocop' },
    disk.list(project).some((name) => /\.(?:sln|csproj)$/.test(name)) && { test: 'dotnet test' },
  ];
  return chains.filter((chain) => chain !== false);
}

/** A command that was only guessed at is skipped where its program is missing, rather than failed. */
export async function runFound(turn: Turn, line: string | undefined, kind: string): Promise<Outcome> {
  const advice = `Set actions.${turn.name}.run in the configuration.`;
  if (!line) return skipped(`This project has no ${kind} command that Tackle knows. ${advice}`);
  const folders = OWN_PROGRAMS.map((folder) => join(turn.project, folder));
  const PATH = [...folders, turn.environment.variables.PATH].join(delimiter);
  const program = /^[\w-]+(?= )/.exec(line)?.[0];
  if (
    program &&
    !findProgram(
      program,
      { ...turn.environment, variables: { ...turn.environment.variables, PATH } },
      turn.disk,
    )
  )
    return { status: 'skipped', message: `\`${line}\` did not run, as ${program} is not on PATH. ${advice}` };
  // Without CI, some test runners wait for changes for good.
  return outcomeOf(turn, `\`${line}\``, await runCommand(turn, line, { PATH, CI: 'true' }));
}

function javaScript({ project, disk }: Surroundings, read: Read): Toolchain {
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
    only: takesFiles ? { files: /\.[cm]?[jt]sx?$/, line: (files) => `${start} ${words(files)}` } : undefined,
  };
}

function python({ project, disk }: Surroundings, read: Read): Toolchain {
  const settings = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt']
    .map(read)
    .join('\n');
  const names = ['.', 'test', 'tests'].flatMap((folder) => disk.list(join(project, folder)));
  const isTested =
    /\bpytest\b/.test(settings) ||
    names.some((name) => /^(?:pytest\.ini|conftest\.py|test_.*\.py)$/.test(name));
  const uses = (tool: string): boolean =>
    new RegExp(`^\\[(?:tool\\.)?${tool}\\b`, 'm').test(settings) ||
    names.some((name) => name.replace(/^\.|\.toml$/g, '') === tool);
  return {
    test: isTested ? 'pytest' : undefined,
    lint: uses('ruff') ? 'ruff check .' : uses('flake8') ? 'flake8 .' : undefined,
    only: isTested ? { files: /\.py$/, line: (files) => `pytest ${words(files)}` } : undefined,
  };
}
