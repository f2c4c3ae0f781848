import type { Print } from '../../../formats/script/summary';
import type { Judgement } from '../../../hosts/simulator';
import type { Rule } from '../rule';
import {
  ASIDE,
  exitsOf,
  ignoredAnswers,
  isAnswer,
  isWritten,
  judge,
  judgeAnswer,
  reasonsFor,
  refuses,
  wordsOf,
} from './support/replies';
import {
  hasUnknown,
  replacing,
  scriptProblems,
  type HookScript,
  type ScriptFault,
} from './support/script-rule';
import { eventFactsOf } from './support/table';

/** Words that are addressed to a reader, where a log only tells what has happened. */
const ADVICE =
  /\b(warning|caution|remind(er)?|remember|consider|please|should|must|make sure|do not|don't|avoid|prefer|instead|recommend(ed)?|suggest(ed|ion)?|tip|hint|blocked)\b|⚠/i;

export const outputUnread: Rule = {
  id: 'output-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsIn),
};

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const canBlock = eventFactsOf(script.file, script.hook)?.blocks !== undefined;
  for (const { print, verdict } of ignoredAnswers(script))
    if (!canBlock || !refuses(print))
      yield { at: print.textAt, message: verdict.verdict, mayServeOthers: true, topic: verdict.verdict };
  yield* spoiledAnswers(script);
  yield* lostReasons(script);
  yield* lostTexts(script);
}

function* spoiledAnswers(script: HookScript): Generator<ScriptFault> {
  for (const print of script.summary.prints.filter(isAnswer)) {
    const { follows } = print;
    if (!follows || follows.isRecovery || follows.text.trimStart().startsWith('{')) continue;
    const [alone] = judgeAnswer(script, print, 0);
    const together = judge(script, { stdout: `${wordsOf(follows)}\n{"reason":""}` });
    if (!alone || ['ignore', 'proceed'].includes(alone.outcome) || alone.outcome === together?.outcome)
      continue;
    const message = `This text comes before the hook's JSON, so ${script.file.host.title} takes all of it for plain text, and the answer is lost. Print it to stderr.`;
    yield { at: follows.textAt, message, fixes: toStderr(script, follows), topic: 'spoiled' };
  }
}

/** The host blocks, but passes on nothing of what the hook has said. */
function* lostReasons(script: HookScript): Generator<ScriptFault> {
  const {
    title,
    hookFacts: { blockingExit: exitCode },
  } = script.file.host;
  const verdict = judge(script, { exitCode, stdout: 'A reason.' });
  if (verdict?.outcome !== 'block' || (verdict.toModel ?? verdict.toUser)) return;
  for (const exit of exitsOf(script).filter(({ code }) => code === exitCode)) {
    const [reason] = reasonsFor(script, exit).filter(({ stream }) => stream === 'stdout');
    const isHeard = exit.prints.some(
      (print) => (print.stream === 'stderr' && !print.program) || isAnswer(print),
    );
    if (!reason || isHeard) continue;
    const message = `With exit code ${exitCode}, ${title} takes the reason from stderr, so no one learns why the hook blocks. Print this to stderr.`;
    yield { at: reason.textAt, message, fixes: toStderr(script, reason), topic: 'reason' };
  }
}

function* lostTexts(script: HookScript): Generator<ScriptFault> {
  const {
    summary,
    event,
    file: { host },
  } = script;
  const { blockingExit, answerAdvice } = host.hookFacts;
  const exits = exitsOf(script);
  const canBlock = eventFactsOf(script.file, script.hook)?.blocks !== undefined;
  const isOwn = (print: Print): boolean => print.stream !== 'elsewhere' && !print.program;
  // What it prints is all that it does.
  const onlyPrints =
    !summary.hasEffects &&
    !hasUnknown(summary, 'code') &&
    !summary.prints.some(isAnswer) &&
    exits.every(({ code }) => code === 0 || code === 1);
  const hasAnswer = (print: Print): boolean =>
    exits.some(({ prints }) => prints.includes(print) && prints.some(isAnswer));
  for (const print of summary.prints.filter(
    (each) => isOwn(each) && isWritten(each) && !/^\s*[{"]/.test(each.text),
  )) {
    const words = wordsOf(print);
    const codes = new Set(
      exits.filter(({ prints, isRecovery }) => prints.includes(print) && !isRecovery).map(({ code }) => code),
    );
    if (
      print.isRecovery ||
      codes.size === 0 ||
      codes.has(undefined) ||
      codes.has(blockingExit) ||
      hasAnswer(print)
    )
      continue;
    if (summary.hiddenExits.some(({ code, prints }) => code === blockingExit && prints.includes(print)))
      continue;
    const verdicts = [...codes].flatMap(
      (exitCode) => judge(script, { exitCode, [print.stream]: words }) ?? [],
    );
    const isSoleJob =
      onlyPrints &&
      !summary.prints.some((other) => other.stream !== print.stream && isOwn(other) && isRead(script, other));
    // Without a simulator there are no verdicts.
    if (verdicts.length === 0 || verdicts.some((verdict) => reaches(verdict, print, isSoleJob))) continue;
    const isFailure = !codes.has(0);
    const isMeant =
      (isSoleJob || ADVICE.test(words) || (isFailure && summary.readsInput)) &&
      (!ASIDE.test(words) || (isSoleJob && !print.at.script));
    const blockIsHeard = judge(script, { exitCode: blockingExit, stderr: words })?.toModel !== undefined;
    // Where a hook can block, hook-cannot-block tells of exit code 1.
    if (!isMeant || (isFailure && (canBlock || !blockIsHeard))) continue;
    const message = isFailure
      ? `With exit code ${[...codes].join(' or ')}, ${host.title} does not pass this to the model. Print it to stderr and exit with ${blockingExit}, or answer with "additionalContext".`
      : print.stream === 'stderr'
        ? `With exit code 0, ${host.title} does not pass stderr to the model. ${answerAdvice}`
        : judge(script, { stdout: 'Text.' })?.toModel === undefined
          ? `This is plain text, and on ${event} ${host.title} does not pass plain text to the model. ${answerAdvice}`
          : `${verdicts[0]?.verdict ?? ''} Start it another way.`;
    if (print.follows === undefined || !message.endsWith('another way.'))
      yield { at: print.textAt, message, mayServeOthers: true, topic: 'text' };
  }
}

function isRead(script: HookScript, print: Print): boolean {
  const verdict = judge(script, { [print.stream]: 'Text.' });
  return verdict !== undefined && reaches(verdict, print, false);
}

/** A hook that does nothing but print is taken to speak to the model. */
function reaches({ outcome, toModel, toUser }: Judgement, { stream }: Print, needsModel: boolean): boolean {
  return (
    toModel !== undefined ||
    (toUser !== undefined && !needsModel) ||
    (outcome === 'proceed' && stream === 'stdout')
  );
}

function toStderr(script: HookScript, { at }: Print): ScriptFault['fixes'] {
  const { text } = at.code;
  const fixed = text.startsWith('console.log(')
    ? text.replace('log', 'error')
    : /^print\(.*[^,\s]\)$/.test(text) &&
        !text.includes('file=') &&
        /^import (\w+, )*sys\b/m.test(at.script?.text ?? '')
      ? `${text.slice(0, -1)}, file=sys.stderr)`
      : /^(echo|printf) /.test(text)
        ? `${text} >&2`
        : undefined;
  return fixed === undefined ? [] : replacing(script, at, text, fixed, 'Print to stderr');
}
