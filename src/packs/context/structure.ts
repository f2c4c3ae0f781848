import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { languageOf } from '../../formats/code/language-name';
import { isDryRun } from '../../platform/dry-run';
import { attempt, messageOf, Refusal } from '../../platform/errors';
import { lsFiles } from '../../platform/git/run';
import { STRUCTURE_FILE } from '../../platform/layout';
import { isLink, leavesProject } from '../../platform/paths';
import { writeAtomically } from '../../platform/write';
import { stagedModules, type Module } from './store/staged';
import { updateIndex, type Index } from './store/update';
import { IGNORE_FILE, IGNORE_TEXT } from './structure-ignore';

export const TRACKED = `Git tracks ${STRUCTURE_FILE}, so only git's hook writes it, with each commit.`;

export function isStructureTracked(project: string): boolean {
  return Boolean(lsFiles(project, ['--', STRUCTURE_FILE])?.length);
}

/** Brings STRUCTURE.json up to date with the files on disk. A tracked one is left: a change would stop a pull. */
export async function writeStructure(
  project: string,
  index?: Index,
): Promise<'written' | 'unchanged' | 'tracked'> {
  if (isStructureTracked(project)) return 'tracked';
  const [path, ignoreFile] = [join(project, STRUCTURE_FILE), join(project, IGNORE_FILE)];
  if (isLink(path) || leavesProject(project, path))
    throw new Refusal(`${STRUCTURE_FILE} is behind a link, and Tackle does not write it through one.`);
  const text = renderStructure((index ?? (await indexModules(project))).entries);
  const isSame = attempt(() => readFileSync(path, 'utf8')) === text;
  try {
    if (!isDryRun() && !existsSync(ignoreFile) && !isLink(ignoreFile))
      writeAtomically(ignoreFile, IGNORE_TEXT);
    if (!isDryRun() && !isSame) writeAtomically(path, text);
  } catch (error) {
    const cause = messageOf(error);
    throw new Refusal(
      `${STRUCTURE_FILE} cannot be written here (${cause}). \`tackle structure --print\` prints it.`,
    );
  }
  return isSame ? 'unchanged' : 'written';
}

/** The part of the index that STRUCTURE.json is made from. */
export function indexModules(project: string): Promise<Index> {
  return updateIndex(project, { only: isModule });
}

/** The text of STRUCTURE.json for what git is about to commit. It throws a `Refusal` outside a repository. */
export function stagedStructure(project: string, onLongWait?: (files: number) => void): string {
  return renderStructure(stagedModules(project, onLongWait));
}

function isModule(path: string): boolean {
  return languageOf(path) !== undefined;
}

/** Each module has a line of its own, set apart and with the comma in front, so that git can merge by union. */
export function renderStructure(modules: readonly Module[]): string {
  const lines = modules
    .filter(({ path }) => isModule(path))
    .map(({ path, exports, imports }) => {
      const facts = { language: languageOf(path), exports: exports.toSorted(), imports: imports.toSorted() };
      return `${JSON.stringify(path.normalize())}: ${JSON.stringify(facts)}\n`;
    })
    .sort();
  return `{"version": 1, "modules": {\n${lines.map((line, index) => (index > 0 ? ', ' : '  ') + line).join('\n')}}}\n`;
}
