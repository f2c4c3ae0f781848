import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDryRun } from '../base/dry-run';
import { attempt, messageOf, Refusal } from '../base/errors';
import { STRUCTURE_FILE } from '../base/layout';
import { isLink, leavesProject } from '../base/paths';
import { writeAtomically } from '../base/write';
import { languageOf } from './files/kinds';
import { stagedModules, type Module } from './store/staged';
import { updateIndex } from './store/update';

/** Brings STRUCTURE.json up to date with the files on disk, and says whether it changed. */
export async function writeStructure(project: string): Promise<boolean> {
  const path = join(project, STRUCTURE_FILE);
  if (isLink(path) || leavesProject(project, path))
    throw new Refusal(`${STRUCTURE_FILE} is behind a link, and Tackle does not write it through one.`);
  const text = await currentStructure(project);
  // Git may have checked it out with other line ends.
  if (attempt(() => readFileSync(path, 'utf8').replaceAll('\r\n', '\n')) === text) return false;
  try {
    if (!isDryRun()) writeAtomically(path, text);
  } catch (error) {
    const cause = messageOf(error);
    throw new Refusal(
      `${STRUCTURE_FILE} cannot be written here (${cause}). \`tackle structure --print\` prints it.`,
    );
  }
  return true;
}

/** The text of STRUCTURE.json for the files on disk. */
export async function currentStructure(project: string): Promise<string> {
  const { entries } = await updateIndex(project, { only: (path) => languageOf(path) !== undefined });
  return render(entries);
}

/** The text of STRUCTURE.json for what git is about to commit. It throws a `Refusal` outside a repository. */
export async function stagedStructure(project: string): Promise<string> {
  return render(await stagedModules(project));
}

/** Each module has a line of its own, set apart and with the comma in front, so that git can merge by union. */
function render(modules: readonly Module[]): string {
  const lines = modules
    .map(({ path, exports, imports }) => {
      const facts = { language: languageOf(path), exports: exports.toSorted(), imports: imports.toSorted() };
      return `${JSON.stringify(path.normalize())}: ${JSON.stringify(facts)}\n`;
    })
    .sort();
  return `{"version": 1, "modules": {\n${lines.map((line, index) => (index > 0 ? ', ' : '  ') + line).join('\n')}}}\n`;
}
