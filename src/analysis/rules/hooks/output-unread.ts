import { HOLE, type Print } from '../../../formats/script/summary';
import type { Judgement } from '../../../hosts/simulator';
import type { Rule } from '../rule';
import { asIntended } from './support/expected-input';
import { isAdvice, refusesInVain } from './support/intent';
import { lostFindings, lostTexts, misaddressed } from './support/lost-texts';
import {
  canBlockSomehow,
  exitsOf,
  hasBlank,
  hasText,
  ignoredAnswers,
  isAnswer,
  isObject,
  isWritten,
  judge,
  judgeAnswer,
  reasonsFor,
  refuses,
  wordsOf,
} from './support/replies';
import { replacing, scriptProblems, type HookScript, type ScriptFault } from './support/script-rule';
import { eventFactsOf } from './support/table';

const JSON_STRING = /"(?:[^"\\]|\\[^])*"/g;

export const outputUnread: Rule = {
  id: 'output-unread',
  check: (file, inventory) => scriptProblems(file, inventory, faultsAsIntended),
};

const faultsAsIntended = (script: HookScript): Iterable<ScriptFault> => faultsIn(asIntended(script));

function* faultsIn(script: HookScript): Generator<ScriptFault> {
  const canBlock = eventFactsOf(script.file, script.hook)?.blocks !== undefined;
  // A hook that never asks which event it is on, and has one answer, gives that on all of them.
  const { fields, prints } = script.summary;
  const mayServeOthers =
    fields.some(({ path }) => path[0] === 'hook_event_name') ||
    prints.filter(isAnswer).length > 1 ||
    prints.some(({ branch }) => branch);
  for (const { print, verdict } of ignoredAnswers(script))
    if ((!canBlock || !refuses(print)) && !isRuntimeNotice(print))
      yield {
        at: print.textAt,
        message: verdict.verdict,
        mayServeOthers: mayServeOthers && !isOwnRefusal(script, print),
        topic: verdict.verdict,
      };
  yield* spoiledAnswers(script);
  yield* brokenStrings(script);
  yield* mutedAnswers(script);
  yield* answersOnStderr(script);
  yield* lostReasons(script);
  const texts = [...lostTexts(script)];
  yield* texts.length > 0 ? texts : [...lostFindings(script), ...misaddressed(script)];
}

/** A refusal that this hook's own script asks of a module. That it works for other hooks does not help this one. */
function isOwnRefusal({ file, hook }: HookScript, print: Print): boolean {
  const isShared = file.hooks.some((other) => other !== hook && other.script === hook.script);
  return refuses(print) && !isShared && print.textAt.script?.path !== hook.script;
}

/** What Tackle's own scripts say without their runtime, to the hosts that can show it. */
function isRuntimeNotice({ isRecovery, at }: Print): boolean {
  return isRecovery && at.script?.text.includes('@tackle-version') === true;
}

/** The host acts on the answer, but passes on none of its text. */
function* mutedAnswers(script: HookScript): Generator<ScriptFault> {
  for (const print of script.summary.prints.filter(
    (each) => isAnswer(each) && hasText(each) && !hasBlank(each),
  )) {
    const exits = exitsOf(script).filter(({ prints }) => prints.includes(print));
    if (exits.some(({ code, prints }) => code !== 0 && prints.some(({ stream }) => stream === 'stderr')))
      continue;
    const verdicts = exits.flatMap(({ code = 0 }) => judgeAnswer(script, print, code));
    const acted = verdicts.filter(({ outcome }) => outcome !== 'ignore');
    const hasContext = print.text.includes('"additionalContext"');
    const hasIdleReason =
      acted[0]?.outcome === 'proceed' && print.text.includes('"reason"') && isAdvice(print);
    const isMuted = ({ toModel, toUser, warnings }: Judgement): boolean =>
      toModel === undefined && (toUser === undefined || hasContext) && (warnings.length > 0 || hasIdleReason);
    if (!acted[0] || !acted.every(isMuted)) continue;
    const why = acted[0].warnings.join(' ') || 'A "reason" is passed on only with a block.';
    const message = `The ${hasContext ? 'context' : 'text'} of this answer reaches no one. ${why}`;
    yield { at: print.textAt, message, mayServeOthers: true, topic: 'muted' };
  }
}

function* answersOnStderr(script: HookScript): Generator<ScriptFault> {
  const { title, hookFacts } = script.file.host;
  for (const print of script.summary.prints.filter(({ stream }) => stream === 'stderr')) {
    if (!isObject(print)) continue;
    const exits = exitsOf(script).filter(({ prints }) => prints.includes(print));
    const isBeside = exits.some(
      ({ code = hookFacts.blockingExit, prints }) => code === hookFacts.blockingExit || prints.some(isAnswer),
    );
    if (exits.length === 0 || isBeside) continue;
    const outcome = judgeAnswer(script, print, 0)[0]?.outcome ?? 'ignore';
    if (['ignore', 'proceed', judge(script, { stderr: wordsOf(print) })?.outcome].includes(outcome)) continue;
    const message = `This answer goes to stderr, and ${title} reads answers only from stdout. Print it there.`;
    yield { at: print.textAt, message, topic: 'stderr' };
  }
}

/** JSON that is put together by hand, with a line break inside a string. */
function* brokenStrings(script: HookScript): Generator<ScriptFault> {
  for (const print of script.summary.prints.filter(isAnswer)) {
    const { text, hasRawOutput } = print;
    if (!hasRawOutput && !text.trim().includes('\n')) continue;
    const hasBreak = text.match(JSON_STRING)?.some((string) => /[^\\]\n/.test(string));
    // Outside a string, the output may be JSON itself.
    const isPasted = hasRawOutput && text.includes(HOLE) && !text.replace(JSON_STRING, '').includes(HOLE);
    if (!hasBreak && !isPasted) continue;
    const [sound] = judgeAnswer(script, print, 0);
    const broken = judge(script, { stdout: '{"reason":"\n"}' });
    const isUsed = exitsOf(script).some(({ code = 0, prints }) => code === 0 && prints.includes(print));
    if (!isUsed || !sound || [broken?.outcome, 'ignore', 'proceed'].includes(sound.outcome)) continue;
    const cause = hasBreak
      ? 'A string of this answer has a line break in it, so it is no JSON'
      : "A program's output goes into this answer unescaped. With a second line or a quote in it, that is no JSON";
    const message = `${cause}, and ${script.file.host.title} does not act on it. Build the answer with jq -n --arg.`;
    yield { at: print.at, message, topic: 'broken' };
  }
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
  const onStderr = judge(script, { exitCode, stderr: 'A reason.' });
  if (!(onStderr?.toModel ?? onStderr?.toUser)) return;
  const mayBlock = canBlockSomehow(script);
  const exits = [...exitsOf(script), ...(mayBlock ? [] : script.summary.hiddenExits)];
  for (const exit of exits.filter(
    (each) => each.code === exitCode || refusesInVain(script, each, mayBlock),
  )) {
    if (exit.prints.every(({ stream }) => stream !== 'stdout')) continue;
    const reasons = reasonsFor(script, exit);
    const reason = reasons.find(({ stream }) => stream === 'stdout');
    // A line of log that every run prints is no reason.
    const tells = (print: Print): boolean =>
      reasons.includes(print) || print.branch !== undefined || !isWritten(print);
    const isHeard = exit.prints.some(
      (print) => (print.stream === 'stderr' && !print.program && tells(print)) || isAnswer(print),
    );
    const check = script.summary.checks.find(
      ({ at, output }) => output === 'stdout' && exit.prints.some((print) => print.at === at),
    );
    const at = reason?.textAt ?? check?.at;
    if (!at || isHeard) continue;
    const result =
      exit.code === exitCode ? 'no one learns why the hook blocks' : 'this would still reach no one';
    const message = `With exit code ${exitCode}, ${title} takes the reason from stderr, so ${result}. Print this to stderr.`;
    yield { at, message, fixes: reason && toStderr(script, reason), topic: 'reason' };
  }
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
