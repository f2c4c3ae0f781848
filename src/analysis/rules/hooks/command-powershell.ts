import type { Excerpt } from '../../../formats/shell/excerpt';
import { isInside } from '../../../platform/paths';
import { excerptOf, readInPowerShell } from '../../inventory/hook-table';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';
import type { Fix, Problem, Rule } from '../rule';
import { shown } from '../shown';
import { fix } from './support/fixes';

/** A command for Windows is judged on every system, but makes its hook suspect only where it is the one that runs. */
export const commandPowerShell: Rule = {
  id: 'command-powershell',
  *check(file, inventory) {
    for (const hook of file.hooks) {
      const line = hook.powerShellLine ?? excerptOf(file.source.text, hook.nodes.windowsCommand);
      for (const fault of line && !hook.switchedOff ? faultsIn(line, file, hook, inventory) : [])
        yield { ...fault, severity: 'warning', isSuspect: line === hook.powerShellLine, hooks: [hook] };
    }
  },
};

function* faultsIn(
  line: Excerpt,
  file: InventoryFile,
  hook: Hook,
  inventory: Inventory,
): Iterable<Pick<Problem, 'span' | 'message' | 'fixes'>> {
  const { uncalled, unprefixed, launches } = readInPowerShell(line, hook.shell, file.host.hookFacts);
  // A command that other systems run too must stay one that their shell can read.
  const change = (part: Excerpt, text: string): Fix[] =>
    hook.nodes.windowsCommand || !hook.shell.isOnWindows
      ? fix(file, `Change to ${text}`, part.replaceWith(text))
      : [];
  if (uncalled)
    yield {
      span: uncalled.span,
      message: 'PowerShell takes a path in quotes for text, and does not start it. Put & before it.',
      fixes: change(uncalled, `& ${uncalled.text}`),
    };
  for (const variable of unprefixed) {
    const prefixed = variable.text.replace(/\w/, 'env:$&');
    const isPasted = file.host.hookFacts.variables.pasted?.includes(variable.text.slice(1));
    if (isPasted && line.text.split(/[\s;]/).includes(variable.text)) continue;
    const result = isPasted ? 'gets quotes of its own, which break the path' : 'is empty';
    yield {
      span: variable.span,
      message: `${variable.text} ${result} in PowerShell, in which ${file.host.title} runs this. Write ${prefixed}.`,
      fixes: change(variable, prefixed),
    };
  }
  // Where it runs, the other rules see its script.
  const files = hook.powerShellLine ? [] : launches.flatMap((launch) => launch.files);
  for (const { role, path, word } of files) {
    const isOwn = role === 'script' && isInside(inventory.project, path) && !word.value?.includes(':');
    if (isOwn && /\.\w+$/.test(path) && !file.place.plugin && !inventory.disk.isFile(path))
      yield {
        span: word.source.span,
        message: `On Windows, this hook cannot start its script: ${shown(path, inventory)} does not exist. Correct the path, or create the script.`,
      };
  }
}
