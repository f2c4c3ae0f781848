import type { Answer, Question } from '../../packs/tasks/files/settle';
import { oneLine } from '../../platform/text';
import { askLine, print } from './output';

/** Puts a question of `task done` to the person at the terminal. Nothing, if they back out. */
export async function askInTerminal({
  about: { doubts = [], branch },
}: Question): Promise<Answer | undefined> {
  if (branch) return /^y/i.test(await askLine(`${branch} Commit here? [y/N] `)) ? { here: true } : undefined;
  if (doubts.length === 0) return undefined;
  const lines = doubts.map(({ path, reason }, index) => `  ${index + 1}. ${oneLine(path)} (${reason})`);
  print(['Which of these files are part of the task?', ...lines].join('\n'));
  const words: string[] =
    (await askLine('all, none, or their numbers: ')).toLowerCase().match(/[^\s,]+/g) ?? [];
  const isNamed = (index: number): boolean =>
    words.includes(String(index + 1)) || /^a(ll)?$/.test(words.join());
  const include = doubts.filter((_, index) => isNamed(index)).map(({ path }) => path);
  if (include.length > 0) return { include };
  return /^n(one)?$/.test(words.join()) ? { exclude: ['.'] } : undefined;
}
