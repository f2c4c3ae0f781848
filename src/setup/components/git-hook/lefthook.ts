import { isDeepStrictEqual } from 'node:util';
import { parse } from 'yaml';
import { treeAt } from '../../../formats/tree';
import { withoutDeepValues } from '../../../formats/yaml-depth';
import { setYamlKey } from '../../../formats/yaml-edit';
import { parseYaml } from '../../../formats/yaml-tree';
import { attempt } from '../../../platform/errors';
import { applyEdits, lineEndOf } from '../../../platform/text';
import { asFields } from '../../../platform/unknown';

export const LEFTHOOK_FILES = ['lefthook', '.lefthook', '.config/lefthook'].flatMap((name) => [
  `${name}.yml`,
  `${name}.yaml`,
]);

/** Marks each added line, so that exactly those can be taken out again. */
const MARK = ' # Added by Tackle.';
const SECTION = 'pre-commit';
const JOB = 'tackle';

/** Adds a command to the `pre-commit` section, and changes no other byte. Nothing, if its form does not allow that. */
export function withLefthookJob(text: string, command: string): string | undefined {
  if (text.includes(command)) return text;
  const { root } = parseYaml({ text, origin: (offset) => offset });
  const edit =
    treeAt(root, SECTION) && setYamlKey({ text, root }, [SECTION, 'commands', JOB, 'run'], command);
  // Only whole lines can be marked.
  if (!edit?.text.startsWith(lineEndOf(text)) || !edit.text.includes(command)) return undefined;
  const result = applyEdits(text, [{ ...edit, text: edit.text.replace(/.+/g, `$&${MARK}`) }]);
  return addsOnlyTheJob(text, result, command) ? result : undefined;
}

export function withoutLefthookJob(text: string, command: string): string {
  if (!text.includes(command)) return text;
  const lines = text.split(lineEndOf(text));
  const without = (isAdded: (line: string) => boolean): string =>
    lines.filter((line) => !isAdded(line)).join(lineEndOf(text));
  return (
    [
      without((line) => line.endsWith(MARK)),
      // The user has since put commands of their own under the heading that Tackle added.
      without((line) => line.endsWith(MARK) && !line.trimStart().startsWith('commands:')),
    ].find((rest) => addsOnlyTheJob(rest, text, command)) ?? text
  );
}

function addsOnlyTheJob(before: string, after: string, run: string): boolean {
  const [old, now] = [before, after].map((text) =>
    asFields(attempt((): unknown => parse(withoutDeepValues(text).text, { logLevel: 'error' }))),
  );
  const section = asFields(old?.[SECTION]);
  const commands = { ...asFields(section.commands), [JOB]: { run } };
  return isDeepStrictEqual(now, { ...old, [SECTION]: { ...section, commands } });
}
