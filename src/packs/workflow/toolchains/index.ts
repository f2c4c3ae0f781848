// Finds the commands with which a project tests and lints itself.
import { join } from 'node:path';
import type { ProjectContext } from '../../../hosts/host';
import { findProgram, pathDelimiter } from '../../../platform/programs';
import { skipped, type ActionOutcome, type ActionContext } from '../action';
import { outcomeOf, runCommand } from '../command';
import { javaScript } from './javascript';
import { python } from './python';
import type { Read, Toolchain } from './toolchain';

const OWN_PROGRAMS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts', 'venv/bin'];

/** What the project says of itself comes before what its language usually does. */
export function toolchainsOf(context: ProjectContext): Toolchain[] {
  const { project, environment, disk } = context;
  // cmd.exe takes `./` for an option, and finds the wrapper's batch file by itself.
  const here = environment.platform === 'win32' ? '.\\' : './';
  const read: Read = (name) => disk.readText(join(project, name))?.text ?? '';
  const has = (...names: string[]): boolean => names.some((name) => disk.stat(join(project, name)));
  const target = (name: string): string | undefined =>
    new RegExp(`^${name} *:(?!=)`, 'm').test(read('Makefile') || read('makefile'))
      ? `make ${name}`
      : undefined;
  const chains: (Toolchain | false)[] = [
    javaScript(context, read),
    { test: target('test') ?? target('check'), lint: target('lint') },
    python(context, read),
    has('go.mod') && {
      test: 'go test ./...',
      lint: 'go vet ./...',
      only: { files: /\.go$/, command: 'go test', takesFolders: true },
    },
    has('Cargo.toml') && { test: 'cargo test', lint: 'cargo clippy' },
    has('gradlew', 'gradlew.bat') && { test: `${here}gradlew test` },
    has('pom.xml') && { test: has('mvnw') ? `${here}mvnw test` : 'mvn test' },
    has('.rspec') && { test: 'bundle exec rspec', only: { files: /\.rb$/, command: 'bundle exec rspec' } },
    has('.rubocop.yml') && { lint: 'bundle exec rubocop' },
    disk.list(project).some((name) => /\.(?:sln|csproj)$/.test(name)) && { test: 'dotnet test' },
  ];
  return chains.filter((chain) => chain !== false);
}

export function guessLint(context: ProjectContext): string | undefined {
  return toolchainsOf(context).find((chain) => chain.lint)?.lint;
}

/** The folders in which a project keeps its own copies of tools. */
export function programFolders(project: string): string[] {
  return OWN_PROGRAMS.map((folder) => join(project, folder));
}

/** A command that was only guessed at is skipped where its program is missing, rather than failed. */
export async function runFound(
  context: ActionContext,
  line: string | undefined,
  kind: string,
): Promise<ActionOutcome> {
  const advice = `Set actions.${context.name}.run in the configuration.`;
  if (!line) return skipped(`This project has no ${kind} command that Tackle knows. ${advice}`);
  const { checkout, environment, disk } = context;
  const PATH = [...programFolders(checkout), environment.variables.PATH].join(pathDelimiter(environment));
  const variables = { ...environment.variables, PATH };
  const program = /^[\w-]+(?= )/.exec(line)?.[0];
  if (program && !findProgram(program, { ...environment, variables }, disk))
    return { status: 'skipped', message: `\`${line}\` did not run, as ${program} is not on PATH. ${advice}` };
  // Without CI, some test runners wait for changes for good.
  return outcomeOf(context, `\`${line}\``, await runCommand(context, line, { PATH, CI: 'true' }));
}
