import { removeChild } from '../../../formats/json-edit';
import type { Exit, LostStatus } from '../../../formats/script/summary';
import { plainValue } from '../../../formats/tree';
import { effectiveAt } from '../../inventory/hook-table';
import type { Rule } from '../rule';
import { asIntended } from './support/expected-input';
import { guess, inJson } from './support/fixes';
import { asksForWork, isAside, isRefusal, REFUSAL, refusesInVain } from './support/intent';
import {
  blocksAt,
  canBlockSomehow,
  endsTurn,
  exitsOf,
  hasDeadExit,
  ignoredAnswers,
  isWritten,
  judge,
  reasonsFor,
  refuses,
} from './support/replies';
import {
  hasUnknown,
  mentions,
  replacing,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';
import { eventFactsOf } from './support/table';

export const hookCannotBlock: Rule = {
  id: 'hook-cannot-block',
  check: (file, inventory) =>
    scriptProblems(file, inventory, (written) => {
      const script = asIntended(written);
      return [...lostStatuses(script), ...faultsIn(script)];
    }),
};

const STATUS_LOSSES: Record<Exclude<LostStatus['cause'], 'increment'>, string> = {
  fallback: 'it is the exit code of what follows "||". Write "|| status=$?" there instead.',
  pipe: 'it is the exit code of the last program of the pipeline. Add "set -o pipefail".',
  declaration: 'it is the exit code of the declaration. Declare the variable on a line of its own.',
  errexit:
    'under "set -e", a failure ends the script before it gets here. Put "|| status=$?" after the command.',
};

function lostStatuses({ summary }: HookScript): ScriptFault[] {
  return summary.lostStatuses.map(({ at, cause }) => ({
    at,
    message:
      cause === 'increment'
        ? 'Under "set -e", this ends the script with exit code 1 when the count is 0. Write it as n=$((n + 1)).'
        : `The hook cannot act on a failure, because $? is always 0 here: ${STATUS_LOSSES[cause]}`,
    topic: cause === 'increment' ? cause : undefined,
  }));
}

function faultsIn(script: HookScript): ScriptFault[] {
  const { file, hook } = script;
  const isSet = (key: string): boolean =>
    Boolean(plainValue(effectiveAt(file.host.hookFacts, hook.handler, key)));
  if (!file.host.simulator || isSet('onFailure') || isSet('asyncRewake')) return [];
  if (!eventFactsOf(file, hook)?.blocks) return wrongEvent(script);
  if (isSet('async')) return inBackground(script);
  const exits = exitsOf(script);
  const mayBlock = canBlockSomehow(script);
  if (eventFactsOf(file, hook)?.blockingExits === 'none')
    return [...foreignAnswers(script, mayBlock), ...(mayBlock ? [] : uselessExits(script))];
  return [
    ...foreignAnswers(script, mayBlock),
    ...exits.flatMap((exit) => withoutReason(script, exit) ?? wrongCode(script, exit, mayBlock) ?? []),
    ...(mayBlock ? [] : [...hiddenExits(script), ...hiddenRefusals(script), ...failedChecks(script)]),
    ...thrownRefusals(script),
    ...pipedChecks(script),
    ...(mayBlock ? wrongWayOn(script) : []),
  ];
}

function wrongEvent(script: HookScript): ScriptFault[] {
  const { blockingExit } = script.file.host.hookFacts;
  return exitsOf(script)
    .filter((exit) => exit.at && exit.code === blockingExit && !exit.isRecovery)
    .filter((exit) => reasonsFor(script, exit).some(isRefusal) && blocksAt(script, exit) === 'no')
    .map(({ at }) => ({
      at,
      message: `Exiting with ${blockingExit} blocks nothing on ${script.event}, though this hook seems to refuse in that way.`,
      topic: 'event',
    }));
}

/** On some events only an answer blocks. */
function uselessExits(script: HookScript): ScriptFault[] {
  const { title, hookFacts } = script.file.host;
  const message = `On ${script.event}, no exit code makes ${title} block. Exit with 0, and answer with "decision": "block" and a "reason".`;
  return exitsOf(script)
    .filter(({ at, code, isRecovery }) => at && code === hookFacts.blockingExit && !isRecovery)
    .map(({ at }) => ({ at, message, topic: 'exit' }));
}

/** Where the agent is about to stop, to end its turn is the opposite of sending it back to work. */
function wrongWayOn(script: HookScript): ScriptFault[] {
  if (!eventFactsOf(script.file, script.hook)?.repeatFlag) return [];
  const message = `This answer seems meant to keep the agent working, but "continue": false ends its turn. Answer with "decision": "block" and a "reason".`;
  return script.summary.prints
    .filter((print) => endsTurn(script, print) && asksForWork(print) && !refuses(print))
    .map(({ textAt }) => ({ at: textAt, message, mayServeOthers: true, topic: 'stop' }));
}

function inBackground(script: HookScript): ScriptFault[] {
  const {
    file,
    hook: { handler },
  } = script;
  const span = effectiveAt(file.host.hookFacts, handler, 'async');
  if (
    !span ||
    handler.type !== 'object' ||
    !exitsOf(script).some(
      (exit) => blocksAt(script, exit, {}) === 'yes' || exit.code === file.host.hookFacts.blockingExit,
    )
  )
    return [];
  const message = `This hook tries to block, but ${file.host.title} does not wait for a hook in the background. Remove "async".`;
  return [
    {
      span,
      message,
      fixes: guess(
        file,
        'Remove "async"',
        inJson(file, () => removeChild(handler, span)),
      ),
    },
  ];
}

function foreignAnswers(script: HookScript, mayBlock: boolean): ScriptFault[] {
  return ignoredAnswers(script)
    .filter(({ print }) => refuses(print))
    .map(({ print, verdict }) => ({
      at: print.textAt,
      message: `This answer is meant to refuse. ${verdict.verdict} ${script.file.host.hookFacts.blockAdvice}`,
      mayServeOthers: true,
      topic: mayBlock ? undefined : 'answer',
    }));
}

/** Some hosts honour the blocking exit code only with a reason, or only with one on stderr. */
function withoutReason(script: HookScript, exit: Exit): ScriptFault | undefined {
  const {
    title,
    hookFacts: { blockingExit },
  } = script.file.host;
  if (exit.code !== blockingExit || hasUnknown(script.summary, 'code')) return undefined;
  // A program's complaints are no reason where the script has written one of its own.
  const prints = exit.prints.some(isWritten) ? exit.prints.filter(({ program }) => !program) : exit.prints;
  if (blocksAt(script, { ...exit, prints }) !== 'no') return undefined;
  const message = `This hook exits with ${blockingExit} but prints nothing to stderr, so ${title} goes on. To block, print the reason there.`;
  return { at: exit.at, message };
}

function wrongCode(script: HookScript, exit: Exit, mayBlock: boolean): ScriptFault | undefined {
  const { at, code = 1 } = exit;
  const {
    title,
    hookFacts: { blockingExit },
  } = script.file.host;
  if (!at || !refusesInVain(script, exit, mayBlock)) return undefined;
  return {
    at,
    message: `Only exit code ${blockingExit} blocks. This hook seems to refuse by exiting with ${code}, which ${title} takes as a failed hook, and goes on. To block, exit with ${blockingExit}.`,
    fixes: replacing(script, at, String(code), String(blockingExit), `Exit with ${blockingExit}`),
  };
}

function thrownRefusals(script: HookScript): ScriptFault[] {
  const { title, hookFacts } = script.file.host;
  if (blocksAt(script, { code: 1, isRecovery: true, prints: [] }) !== 'no') return [];
  const message = `This error ends the hook with exit code 1, which ${title} takes as a failed hook, and goes on. To block, print the reason to stderr and exit with ${hookFacts.blockingExit}.`;
  return script.summary.throws.filter(({ code }) => REFUSAL.test(code.text)).map((at) => ({ at, message }));
}

function hiddenExits(script: HookScript): ScriptFault[] {
  const {
    title,
    hookFacts: { blockingExit },
  } = script.file.host;
  return script.summary.hiddenExits
    .filter(({ code, isRecovery, prints }) => code === blockingExit && !isRecovery && !prints.some(isAside))
    .map(({ at }) => ({
      at,
      message: `This exit code ${blockingExit} never reaches ${title}, so the hook cannot block. ${hiderOf(script)}`,
      fixes: script.hook.line
        ? guess(
            script.file,
            'Pass the exit code on',
            script.hook.line.find(HIDER.exec(script.hook.line.text)?.[0] ?? '\0')?.replaceWith(''),
          )
        : [],
      topic: 'hidden',
    }));
}

/** A guard with two faults: its exit code is the wrong one, and the command hides it. */
function hiddenRefusals(script: HookScript): ScriptFault[] {
  const { line } = script.hook;
  const hider = line?.find(HIDER.exec(line.text)?.[0].trim() ?? '\0');
  if (!hider) return [];
  // Without such words, the command may be meant to turn a guard into advice.
  const [fault] = script.summary.hiddenExits
    .filter((exit) => reasonsFor(script, exit).some(isRefusal) || mentions(script, SAYS_IT_BLOCKS))
    .flatMap((exit) => wrongCode(script, exit, false) ?? []);
  const message = `"${hider.text}" hides the script's exit code, so this hook cannot block. Pass the code on.`;
  return fault ? [fault, { span: hider.span, message, topic: 'hidden' }] : [];
}

const SAYS_IT_BLOCKS = /^(#|\/\/) *(this (hook|script) )?blocks\b/im;
const HIDER = / ?(\|\||;) ?(true|:|exit 0)(?=['"]?$)/;

function hiderOf({ hook }: HookScript): string {
  const hider = HIDER.exec(hook.line?.text ?? '')?.[0].trim();
  return hider
    ? `"${hider}" in its command hides it.`
    : 'A subshell, a pipe, a handler or a later command hides it.';
}

/** A pipeline's exit code is that of its last program, so the script's own test of it never fails. */
function pipedChecks(script: HookScript): ScriptFault[] {
  if (!hasDeadExit(script)) return [];
  return script.summary.checks.flatMap(({ program, at }) => {
    const rest = (at.script?.text ?? script.hook.line?.text ?? '').slice(at.code.span.end);
    const [, last] = /^[^\n;]*[^|]\|\s*(head|tail|tee)\b/.exec(rest) ?? [];
    const message = `This hook cannot block: the exit code of this pipeline is that of ${last}, not of ${program}. Add "set -o pipefail".`;
    return last ? { at, message, topic: 'hidden' } : [];
  });
}

/** A gate whose verdict is the exit code of a linter or of tests. */
function failedChecks(script: HookScript): ScriptFault[] {
  const {
    title,
    hookFacts: { blockingExit },
  } = script.file.host;
  const gates = script.summary.checks.flatMap(({ at, isGate }) => (isGate ? at : []));
  return script.summary.exits
    .filter(({ at }) => !at || !gates.includes(at))
    .filter(
      ({ program, code }) =>
        program && code && judge(script, { exitCode: code, stderr: 'A reason.' })?.outcome === 'ignore',
    )
    .map(({ at, program = '' }) => ({
      at,
      message: `No path of this hook exits with ${blockingExit}. When ${program} finds something it exits with 1, which ${title} takes as a failed hook, and goes on. To block, add ">&2 || exit ${blockingExit}".`,
      topic: 'check',
    }));
}
