// Plain text that is meant for a reader, where the host passes it to no one.
import { HOLE, type Print, type Stream } from '../../../../formats/script/summary';
import type { Judgement } from '../../../../hosts/simulator';
import { grouped } from '../../../../platform/grouped';
import { isAdvice, isAside, isNews, isRefusal, isWarning, seemsToRefuse } from './intent';
import {
  blocksAt,
  canBlockSomehow,
  exitsOf,
  hasDeadExit,
  isAnswer,
  isWritten,
  judge,
  judgeAnswer,
  maySpeak,
  reasonsFor,
  takesText,
  wordsOf,
} from './replies';
import { hasUnknown, mentions, usesInput, type HookScript, type ScriptFault } from './script-rule';
import { eventFactsOf } from './table';

/** So many lines of news in a row are a report, not a log. */
const REPORT_LINES = 3;

const MEANT_AS_CONTEXT =
  /\b(inject\w*|context)\b.{0,40}systemMessage|systemMessage\W+(\w*context|.{0,30}\binject)/i;

interface Lost {
  readonly print: Print;
  readonly verdict: Judgement;
  /** The exit codes that follow it. */
  readonly codes: readonly number[];
  /** Whether to print is all that the hook does. */
  readonly isSoleJob: boolean;
}

export function* lostTexts(script: HookScript): Generator<ScriptFault> {
  const { summary, file, hook } = script;
  const canBlock = eventFactsOf(file, hook)?.blocks !== undefined;
  // Of an exit code 1 that is meant to block, hook-cannot-block tells.
  const isRefusing = (print: Print): boolean =>
    exitsOf(script).some(
      (exit) => exit.prints.includes(print) && seemsToRefuse(script, exit, canBlockSomehow(script)),
    );
  const isMishap = (print: Print): boolean =>
    exitsOf(script).some((exit) => exit.prints.includes(print) && reasonsFor(script, exit).some(isAside));
  const tellsOfFailure = (print: Print): boolean =>
    isBlockHeard(script) && !isMishap(print) && (!canBlock || (isAdvice(print) && !isRefusing(print)));
  // "Please make sure that it exists" goes with the "not found" before it.
  const troubles = new Set(summary.prints.filter(isAside).map(({ branch }) => branch));
  const isOwnTrouble = (print: Print): boolean =>
    isAside(print) ||
    (print.stream === 'stderr' &&
      ['other', 'setting'].includes(print.branch?.dependsOn ?? '') &&
      troubles.has(print.branch));
  const lost = unheardIn(script).filter(
    ({ print, codes, isSoleJob }) =>
      (codes.includes(0) || tellsOfFailure(print)) &&
      (!isOwnTrouble(print) || (isSoleJob && !print.at.script)),
  );
  const hasListener = isBlockHeard(script) || takesText(script);
  const news = hasListener ? lost.filter(({ print }) => isNews(print)) : [];
  const lines = grouped(news, ({ print }) => [print.branch]);
  const meant = [
    ...lost.filter(({ print }) => isAdvice(print) && !isRefusal(print)),
    ...lost.filter(({ print }) => isAdvice(print) || (hasListener && isReport(print))),
    ...news.filter(
      ({ print }) =>
        (print.branch?.onlyPrints ?? !summary.hasEffects) ||
        new Set(lines.get(print.branch)?.map((line) => line.print.textAt)).size >= REPORT_LINES,
    ),
    ...lost.filter(({ codes, isSoleJob }) => isSoleJob || (!codes.includes(0) && usesInput(summary))),
  ];
  for (const each of meant) {
    const message = messageFor(script, each);
    yield {
      at: each.print.textAt,
      message,
      mayServeOthers: true,
      topic: each.codes.includes(0) ? each.print.stream : 'failure',
    };
  }
}

function unheardIn(script: HookScript): Lost[] {
  const { summary } = script;
  const { blockingExit } = script.file.host.hookFacts;
  const exits = exitsOf(script);
  const own = summary.prints.filter(({ stream, program }) => stream !== 'elsewhere' && !program);
  const readStreams = [...new Set(own.map(({ stream }) => stream))].filter((stream) =>
    isRead(script, stream),
  );
  const onlyPrints =
    !summary.hasEffects &&
    !hasUnknown(summary, 'code') &&
    !summary.prints.some(isAnswer) &&
    exits.every(({ code }) => code === 0 || code === 1);
  const served = new Set(
    [
      ...exits.filter(({ prints }) => prints.some(maySpeak)),
      ...exits.filter(({ code, isRecovery }) => !isRecovery && (code ?? blockingExit) === blockingExit),
      ...summary.hiddenExits.filter(({ code }) => code === blockingExit),
    ].flatMap(({ prints }) => prints),
  );
  const doubtful = own.filter(
    (print) => !print.isRecovery && (!served.has(print) || standsAlone(script, print)),
  );
  return doubtful.flatMap((print) => {
    const isText =
      ((isWritten(print) || isAdvice(print)) && !/^\s*[{"]/.test(print.text)) || showsDocument(print);
    // Only the start of the output can spoil it where the host takes text.
    const isSpoiler = print.stream === 'stdout' && print.follows !== undefined && takesText(script);
    if (isSpoiler) return [];
    const after = exits.filter(
      ({ prints, code, isRecovery }) => prints.includes(print) && !isRecovery && code !== blockingExit,
    );
    const codes = [...new Set(after.flatMap(({ code }) => code ?? []))];
    // What goes to stderr before a failure is a message, whatever it says.
    if (!isText && (print.stream !== 'stderr' || codes.includes(0) || print.text.includes('{'))) return [];
    const verdicts = codes.flatMap(
      (exitCode) => judge(script, { exitCode, [print.stream]: wordsOf(print) }) ?? [],
    );
    const isSoleJob = onlyPrints && readStreams.every((stream) => stream === print.stream);
    const [verdict] = verdicts;
    return verdict && !verdicts.some((each) => reaches(each, print.stream, isSoleJob))
      ? { print, verdict, codes, isSoleJob }
      : [];
  });
}

/** A warning on which nothing depends is heard only when something else blocks. */
function standsAlone({ summary }: HookScript, print: Print): boolean {
  const { branch } = print;
  if (!branch?.isIsolated || !isWarning(print) || isRefusal(print)) return false;
  return summary.exits.every((exit) => exit.branch?.test.code.text !== branch.test.code.text);
}

function messageFor(script: HookScript, { print, verdict, codes }: Lost): string {
  const { title, hookFacts } = script.file.host;
  if (!codes.includes(0))
    return `With exit code ${codes.join(' or ')}, ${title} does not pass this to the model. Print it to stderr and exit with ${hookFacts.blockingExit}, or answer with "additionalContext".`;
  if (print.stream === 'stderr')
    return `With exit code 0, ${title} does not pass stderr to the model. ${takesText(script) ? 'Print it to stdout.' : adviceFor(script)}`;
  return takesText(script)
    ? `${verdict.verdict} Start it another way.`
    : `This is plain text, and on ${script.event} ${title} does not pass plain text to the model. ${adviceFor(script)}`;
}

/** The answers that the host takes on this event. */
function adviceFor(script: HookScript, mayBeForUser = true): string {
  const verdictOn = (answer: object): Judgement | undefined =>
    judge(script, { stdout: JSON.stringify(answer) });
  const context = verdictOn({
    hookSpecificOutput: { hookEventName: script.event, additionalContext: 'Text.' },
  });
  const ways = [
    context?.toModel
      ? 'To tell the model, print JSON with "additionalContext" in "hookSpecificOutput".'
      : verdictOn({ additionalContext: 'Text.' })?.toModel
        ? 'To tell the model, print JSON with "additionalContext" at its top.'
        : isBlockHeard(script) &&
          `To tell the model, block with exit code ${script.file.host.hookFacts.blockingExit} and the text on stderr.`,
    mayBeForUser &&
      verdictOn({ systemMessage: 'Text.' })?.toUser &&
      'To tell the user, print JSON with "systemMessage".',
  ];
  return ways.filter(Boolean).join(' ') || 'Write it to a file, or use another event.';
}

/** The hook runs a linter or tests, and has no way to tell the model what they find. */
export function* lostFindings(script: HookScript): Generator<ScriptFault> {
  const { summary, file, event } = script;
  const { blockingExit } = file.host.hookFacts;
  const isShown = summary.prints.some(
    ({ stream, program, text }) => stream !== 'elsewhere' && !program && text.includes(HOLE),
  );
  const check = summary.checks.find(({ output, isGate }) => !isGate && (output !== 'captured' || isShown));
  if (!check || hasUnknown(summary, 'code') || !isBlockHeard(script)) return;
  const mayTell =
    summary.exits.some(
      ({ code, at }) => code === undefined && at === check.at && check.output === 'stderr',
    ) ||
    exitsOf(script).some(
      (exit) => (exit.code ?? blockingExit) === blockingExit || blocksAt(script, exit) === 'yes',
    ) ||
    summary.prints.some(
      (print) =>
        (isAnswer(print) ? maySpeak(print) : printsJson(print)) ||
        (print.stream === 'stdout' && isRead(script, 'stdout')),
    );
  // Of those, hook-cannot-block tells.
  const fails = summary.exits.some(
    (exit) => exit.code && exit.at && (exit.program ?? reasonsFor(script, exit)[0]),
  );
  if (mayTell || fails || hasDeadExit(script)) return;
  const message = `What ${check.program} finds never reaches the model: on ${event}, ${file.host.title} does not pass plain output on. Print it to stderr and exit with ${blockingExit}.`;
  yield { at: check.at, message, topic: 'text' };
}

/** An answer that only the user sees, where the script means it for the model. */
export function* misaddressed(script: HookScript): Generator<ScriptFault> {
  const { summary, file } = script;
  const answers = summary.prints.filter((print) => isAnswer(print) && !print.isRecovery);
  const forUser = answers.find(
    (print) =>
      print.text.includes(HOLE) && !isAside(print) && judgeAnswer(script, print, 0)[0]?.outcome === 'message',
  );
  if (!forUser || mentions(script, /additionalContext/) || canBlockSomehow(script)) return;
  if (!(summary.checks.length > 0 && isBlockHeard(script)) && !mentions(script, MEANT_AS_CONTEXT)) return;
  const message = `${file.host.title} shows "systemMessage" to the user only, so the model never gets this. ${adviceFor(script, false)}`;
  yield { at: forUser.textAt, message, mayServeOthers: true, topic: 'text' };
}

const isReport = ({ text, stream, branch }: Print): boolean =>
  stream === 'stdout' &&
  branch?.dependsOn !== 'setting' &&
  (text.match(/^.*\S/gm)?.length ?? 0) >= REPORT_LINES;

const printsJson = ({ stream, at }: Print): boolean =>
  stream === 'stdout' && /\b(json|jq)\b/i.test(at.code.text);

const showsDocument = ({ at }: Print): boolean =>
  /^cat [^<>|]*\.(md|txt)\b|^(print|console\.log)\((?!json)(?=.*read).*\.(md|txt)['"]/i.test(at.code.text);

function isBlockHeard(script: HookScript): boolean {
  const exitCode = script.file.host.hookFacts.blockingExit;
  return judge(script, { exitCode, stderr: 'Text.' })?.toModel !== undefined;
}

function isRead(script: HookScript, stream: Stream): boolean {
  const verdict = judge(script, { [stream]: 'Text.' });
  return verdict !== undefined && reaches(verdict, stream, false);
}

/** A hook that does nothing but print is taken to speak to the model. */
function reaches({ outcome, toModel, toUser }: Judgement, stream: Stream, needsModel: boolean): boolean {
  return (
    toModel !== undefined ||
    (toUser !== undefined && !needsModel) ||
    (outcome === 'proceed' && stream === 'stdout')
  );
}
