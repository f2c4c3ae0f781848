import type { Exit } from '../../../formats/script/summary';
import { itemReadings } from '../../inventory/readers';
import type { Rule } from '../rule';
import { blocksAt, exitsOf } from './support/replies';
import { replacing, scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';
import { eventFactsOf } from './support/table';

/** For a hook that was written for one host, and that another runs too. */
export const exitBlocks: Rule = {
  id: 'exit-blocks',
  check: (file, inventory) => (file.place.isBorrowed ? scriptProblems(file, inventory, faultsIn) : []),
};

function faultsIn(script: HookScript): ScriptFault[] {
  const own = itemReadings(script, script.inventory).find(({ file }) => !file.place.isBorrowed);
  if (!own?.hook || eventFactsOf(script.file, script.hook)?.blockingExits !== 'all') return [];
  const atHome = { ...script, ...own };
  return exitsOf(script)
    .filter((exit) => exit.code && blocksAt(atHome, exit) === 'no')
    .map((exit) => faultAt(script, exit, own.file.host.title));
}

function faultAt(script: HookScript, { at, code = 1, program }: Exit, other: string): ScriptFault {
  const { title, hookFacts } = script.file.host;
  const { blockingExit } = hookFacts;
  const cause = program ? `When ${program} fails, this hook exits with ${code}. That` : `Exit code ${code}`;
  const exitWith = (to: number, result: string): NonNullable<ScriptFault['fixes']> =>
    at && !program && code !== blockingExit
      ? replacing(script, at, String(code), String(to), `Exit with ${to}, which ${result} on both`)
      : [];
  return {
    at,
    message: `${cause} lets the call pass on ${other}, but blocks it on ${title}. To block on both, exit with ${blockingExit}, and to pass on both, with 0.`,
    fixes: [...exitWith(blockingExit, 'blocks'), ...exitWith(0, 'passes')],
  };
}
