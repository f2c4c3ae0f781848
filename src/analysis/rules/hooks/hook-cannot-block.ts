import { removeChild } from '../../../formats/json-edit';
import { plainValue } from '../../../formats/tree';
import { effectiveAt } from '../../inventory/hook-table';
import type { Hook, InventoryFile } from '../../inventory/model';
import type { Fix, Rule } from '../rule';
import { codeOf, type HookCode } from './support/answers';
import { guess, inJson } from './support/fixes';
import { commandSpan, eventFactsOf } from './support/table';

const REFUSAL = /\b(block(ed|ing)|den(y|ied)|forbidden|not allowed|refus(ed|ing))\b/i;
const STDERR = /&2|stderr|console\.(error|warn)|\b(warn|logging|logger)\b/i;
const PRINTS_AND_EXITS = /\b(echo|printf?|console\.log)\b.{0,300}\s{0,80}(process\.|sys\.)?exit[ (]2\b/;
const PRINTERS = new Set(['echo', 'printf', 'cat', 'grep', 'jq']);
/** These write to stderr only when they are misused. */
const QUIET_PROGRAMS = new Set([...PRINTERS, 'exit', 'read', 'test', '[', 'true']);

export const hookCannotBlock: Rule = {
  id: 'hook-cannot-block',
  *check(file, { disk }) {
    const { title, hookFacts } = file.host;
    for (const hook of file.hooks) {
      const { handler } = hook;
      if (
        !eventFactsOf(file, hook)?.blocks ||
        handler.type !== 'object' ||
        effectiveAt(hookFacts, handler, 'onFailure')
      )
        continue;
      const code = codeOf(hook, disk);
      const blocks = code.exits.has(String(hookFacts.blockingExit)) || code.has(hookFacts.blockingAnswer);
      const background = effectiveAt(hookFacts, handler, 'async');
      if (background && plainValue(background) === true) {
        if (!blocks || effectiveAt(hookFacts, handler, 'asyncRewake')) continue;
        const message = `This hook tries to block, but ${title} does not wait for a hook in the background. Remove "async".`;
        const fixes = guess(
          file,
          'Remove "async"',
          inJson(file, () => removeChild(handler, background)),
        );
        yield { severity: 'warning', span: background, hooks: [hook], message, fixes };
      } else if (!blocks && hookFacts.foreignAnswer && code.has(hookFacts.foreignAnswer.pattern)) {
        const message = `This hook decides in another host's words, which ${title} ignores, and goes on. ${hookFacts.foreignAnswer.advice}`;
        yield { severity: 'warning', span: commandSpan(hook), hooks: [hook], message };
      } else if (!blocks && refusesWithOne(code)) {
        const message = `This hook seems to refuse by exiting with 1, which ${title} takes as a failed hook, and goes on. To block, exit with ${hookFacts.blockingExit}.`;
        yield {
          severity: 'warning',
          span: commandSpan(hook),
          hooks: [hook],
          message,
          fixes: changeExits(file, hook),
        };
      } else {
        const message = lostBlock(file, hook, code);
        if (message) yield { severity: 'warning', span: commandSpan(hook), hooks: [hook], message };
      }
    }
  },
};

/** Some hosts honour the blocking exit code only with a reason, or only with one on stderr. */
function lostBlock({ host }: InventoryFile, { event, launches }: Hook, code: HookCode): string | undefined {
  const { blockingExit: exitCode, blockingAnswer } = host.hookFacts;
  if (!code.exits.has(String(exitCode)) || code.isPartial || code.has(STDERR) || code.has(blockingAnswer))
    return undefined;
  const isSeenWhole = launches.every(({ program = '' }) => QUIET_PROGRAMS.has(program));
  if (!isSeenWhole && !code.has(PRINTS_AND_EXITS)) return undefined;
  const prints =
    !isSeenWhole || launches.some(({ program = '', captured }) => !captured && PRINTERS.has(program));
  const reply = { exitCode, stdout: prints ? 'A reason.' : '', stderr: '' };
  return host.simulator?.judge(event.key, {}, reply).outcome === 'ignore'
    ? `This hook exits with ${exitCode} but prints nothing to stderr, so ${host.title} goes on. To block, print the reason there.`
    : undefined;
}

function refusesWithOne(code: HookCode): boolean {
  const onlyZeroOrOne = [...code.exits].every((exit) => ['', '0', '1'].includes(exit));
  return code.exits.has('1') && onlyZeroOrOne && !code.isPartial && code.has(REFUSAL);
}

function changeExits(file: InventoryFile, { launches }: Hook): Fix[] {
  const exit = String(file.host.hookFacts.blockingExit);
  const [only, ...others] = launches.filter(
    ({ program, args }) => program === 'exit' && args[0]?.value === '1',
  );
  return others.length > 0 ? [] : guess(file, `Exit with ${exit}`, only?.args[0]?.source.replaceWith(exit));
}
