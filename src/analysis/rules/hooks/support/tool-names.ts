import { toolIn } from '../../../../hosts';
import type { ToolKind } from '../../../../hosts/hook-facts';
import type { Host } from '../../../../hosts/host';
import { isSameWord } from '../../nearest';

/** Names that people make up for a tool. */
const GUESSES: readonly [RegExp, ToolKind][] = [
  [
    /^(run|execute)_?(bash|shell|command|(in_?)?terminal(_?cmd|_?command)?)$|^(bash|shell)_?(tool|command)$/i,
    'shell',
  ],
  [/^(write|create)_?(to_)?file$|^file_?write$/i, 'write'],
  [/^(edit|modify)_?files?$|^file_?edit$|^str_replace(_\w+)?$/i, 'edit'],
];

/** The host's own name for a tool that a script names. */
export function toolMeantBy(host: Host, name: string): string | undefined {
  const { tools, toolFor } = host.hookFacts;
  const kind = GUESSES.find(([names]) => names.test(name))?.[1];
  return (
    toolIn(host, name) ?? [...tools.keys()].find((tool) => isSameWord(tool, name)) ?? (kind && toolFor[kind])
  );
}
