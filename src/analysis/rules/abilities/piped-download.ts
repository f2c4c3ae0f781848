import { summarize } from '../../../formats/script/summarize';
import type { Shell } from '../../../formats/shell/model';
import { stringAt } from '../../../formats/tree';
import { hostIn } from '../../abilities/actions';
import type { Command } from '../../abilities/follower';
import { commandOf } from '../../abilities/hooks';
import { inlineCommands } from '../../abilities/instructions';
import { pipedDownloads } from '../../abilities/text';
import { summaryOf } from '../../inventory/hook-summary';
import type { Hook, Inventory } from '../../inventory/model';
import type { Problem, Rule } from '../rule';

/** Only code with one of these is worth following once more. */
const MAY_DOWNLOAD = /\b(curl|wget)\b|(?<![.\w])(eval|exec|Function)\(/;

export const pipedDownload: Rule = {
  id: 'piped-download',
  *check(file, inventory) {
    const { host, source } = file;
    for (const hook of file.hooks) {
      const forWindows = hook.nodes.windowsCommand ?? (hook.powerShellLine && hook.nodes.command);
      for (const each of pipedDownloads(stringAt(forWindows) ?? ''))
        yield { ...warning(each.host), span: forWindows ?? hook.handler, hooks: [hook] };
      const scripts = [...(summaryOf({ file, hook }, inventory)?.scripts ?? [])];
      const texts = [
        hook.command,
        ...hook.launches.flatMap(({ args }) => args.map(({ value }) => value)),
        ...scripts.map((path) => inventory.disk.readText(path)?.text),
      ];
      const command = texts.some((text = '') => MAY_DOWNLOAD.test(text)) && commandOf(hook, source);
      if (command) yield* problemsIn(command, hook.shell, inventory, hook);
    }
    if (file.kind !== 'skill' || !/!`|`!/.test(source.text)) return;
    for (const command of inlineCommands(host, source, file.frontmatter.block?.end ?? 0))
      if (MAY_DOWNLOAD.test(String(command.line)))
        yield* problemsIn(command, { folder: inventory.project, variables: {} }, inventory);
  },
};

function warning(host: string | undefined): Pick<Problem, 'severity' | 'message'> {
  return {
    severity: 'warning',
    message: `Downloaded code is run unasked: whoever controls ${host ?? 'its address'} decides what runs here, each time. Keep a copy of the script with this file, and run that.`,
  };
}

function problemsIn(command: Command, shell: Shell, { disk }: Inventory, hook?: Hook): Problem[] {
  const { actions = [] } = summarize(command.line, {
    disk,
    shell,
    known: command.known,
    tracksActions: true,
  });
  return actions.flatMap((action) => {
    // A download that is saved first can be checked against a sum.
    if (action.kind !== 'runs-download' || action.isSaved) return [];
    const { script, code } = action.at;
    return {
      ...warning(hostIn(action.address)),
      span:
        script && hook
          ? (hook.nodes.command ?? hook.handler)
          : command.spanOf(script ? undefined : code.span),
      inScript: script && { source: script, span: code.span },
      hooks: hook && [hook],
      cause: script && `${script.path} ${code.span.start}`,
    };
  });
}
