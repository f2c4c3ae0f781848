import type { Location, Position } from 'vscode-languageserver';
import { locationOf } from '../../analysis/inventory/item';
import { termUnder } from './completion';
import { lspLocationOf, touches } from './positions';
import type { OpenFile } from './workspace';

/** From a skill to its agent, from an agent to its skills, and from a command to its script. */
export function definitionAt(open: OpenFile, position: Position): Location | undefined {
  const definition = termUnder(open, position)?.term?.definition;
  if (definition) return lspLocationOf(locationOf({ file: definition }));
  const script = scriptAt(open, open.document.offsetAt(position));
  return script && open.inventory.disk.isFile(script)
    ? lspLocationOf({ file: script, line: 1, column: 1 })
    : undefined;
}

/** The script that is named at `offset`, or else the first of the command there. */
function scriptAt({ file }: OpenFile, offset: number): string | undefined {
  const named = file.hooks
    .flatMap(({ launches }) => launches)
    .find(({ scriptSpan }) => scriptSpan && touches(scriptSpan, offset));
  const hook = file.hooks.find(({ nodes }) => nodes.command && touches(nodes.command, offset));
  return (named ?? hook)?.script;
}
