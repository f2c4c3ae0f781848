// What a host makes of what a hook prints and how it exits. The host's simulator is the judge.
import { jsonValue } from '../../../../formats/json';
import { HOLE, type Exit, type Print } from '../../../../formats/script/summary';
import { plainValue } from '../../../../formats/tree';
import type { Judgement, Reply } from '../../../../hosts/simulator';
import { asFields, isFields, type Fields } from '../../../../platform/unknown';
import { toolsOf } from '../../../inventory/hook-summary';
import type { Hook } from '../../../inventory/model';
import { hasUnknown, mentions, type HookScript } from './script-rule';

const MAX_HOLES = 6;
const TEXT = '…';
const TYPED_KEY =
  /continue|suppress|decision|behavior|hook|updated|modified|async|interrupt|retry|permission|clear|llm_|tool|watch|action|content/i;
const SENTENCE = /:\s*"([^"\\]|\\.)*([^\0-~\ua66e]|[a-z] [a-z])/i;
/** A value that only a run would tell, under a key that names something to read. */
const NAMED_TEXT =
  /(message|msg|reason|context|text|content|output|prompt|feedback|warning|error|issue|violation|finding|suggestion|recommendation|reminder|instruction|hint|advice|guidance|note|result|response|transcript|updatedInput|tool_input)s?"\s*:\s*(\{|(\[|"[^"]*)?\ua66e)/i;

export const wordsOf = ({ text }: Print): string => text.replaceAll(HOLE, TEXT).trim();

/** Whether it prints words that are written in the script. */
export const isWritten = (print: Print): boolean => /\p{L}{2}/u.test(wordsOf(print));

export const isObject = ({ text }: Print): boolean => /^\s*\{/.test(text) && /\}\s*$/.test(text);

export const isAnswer = (print: Print): boolean => print.stream === 'stdout' && isObject(print);

const judgements = new WeakMap<Hook, Map<string, Judgement | undefined>>();

/** Without a simulator, nothing is known. */
export function judge(
  script: HookScript,
  reply: Partial<Pick<Reply, 'exitCode' | 'stdout' | 'stderr'>>,
  handler?: Fields,
): Judgement | undefined {
  const { exitCode = 0, stdout = '', stderr = '' } = reply;
  const ask = (): Judgement | undefined =>
    script.file.host.simulator?.judge(
      script.event,
      handler ?? handlerOf(script),
      { exitCode, stdout, stderr },
      toolsOf(script)?.[0],
    );
  if (handler) return ask();
  // A long guard gives the same few replies hundreds of times.
  const known = judgements.get(script.hook) ?? new Map<string, Judgement | undefined>();
  const key = `${exitCode} ${stdout.length} ${stdout}${stderr}`;
  if (!known.has(key)) judgements.set(script.hook, known.set(key, ask()));
  return known.get(key);
}

export const takesText = (script: HookScript): boolean =>
  judge(script, { stdout: 'Text.' })?.toModel !== undefined;

export function handlerOf({ hook }: HookScript): Fields {
  return asFields(plainValue(hook.handler));
}

/** The verdicts on a JSON answer, one for each way to fill in its holes. The first has text in all of them. */
export function judgeAnswer(
  script: HookScript,
  print: Print,
  exitCode: number,
  handler?: Fields,
): Judgement[] {
  return fillingsOf(print.text, script.event).flatMap(
    (stdout) => judge(script, { exitCode, stdout }, handler) ?? [],
  );
}

/** Under other keys, the type of a value decides nothing. */
function withIdleHolesFilled(json: string): string {
  return json.replace(/"(\w+)":\[?"\ua66e"/g, (member, key: string) =>
    TYPED_KEY.test(key) ? member : member.replace(HOLE, TEXT),
  );
}

function fillingsOf(written: string, event: string): string[] {
  const marked = written.replace(/"(?:[^"\\]|\\[^])*"|\ua66e/g, (part) =>
    part === HOLE ? `"${HOLE}"` : part.replaceAll('\n', ' '),
  );
  const template = jsonValue(marked);
  // Shells differ over backslashes, and a hole may hold whole fields.
  if (!isFields(template)) return /[\\\ua66e]/.test(written) ? [] : [written];
  const text = JSON.stringify(template).replace(
    `"hookEventName":"${HOLE}"`,
    JSON.stringify({ hookEventName: event }).slice(1, -1),
  );
  const pieces = withIdleHolesFilled(text).split(`"${HOLE}"`);
  if (pieces.length > MAX_HOLES || text.includes(`${HOLE}":`)) return [];
  const fill = (valueAt: (hole: number) => unknown): string =>
    pieces
      .reduce((whole, piece, index) => whole + JSON.stringify(valueAt(index - 1)) + piece)
      .replaceAll(HOLE, TEXT);
  const values = [true, false, {}, 'allow', 'deny', 'block', { behavior: 'allow' }, { hookEventName: event }];
  // Two values of different types may both be unknown, so each pair of holes is tried.
  const holes = pieces.slice(1).map((_, hole) => hole);
  const pairs = holes.flatMap((first) => holes.slice(first).map((second) => [first, second]));
  return [
    fill(() => TEXT),
    ...pairs.flatMap(([first, second]) =>
      values.flatMap((a) =>
        (first === second ? [a] : values).map((b) =>
          fill((hole) => (hole === first ? a : hole === second ? b : TEXT)),
        ),
      ),
    ),
  ];
}

export const endsTurn = (script: HookScript, print: Print): boolean =>
  isAnswer(print) && judgeAnswer(script, print, 0)[0]?.outcome === 'stop';

/** Whether a hook that leaves this way is sure to block, may, or will not. */
export function blocksAt(script: HookScript, exit: Exit, handler?: Fields): 'yes' | 'maybe' | 'no' {
  const { code: exitCode, prints } = exit;
  if (exitCode === undefined) return 'maybe';
  const blocks = (verdict: Judgement | undefined): boolean =>
    verdict !== undefined && ['block', 'stop', 'ask'].includes(verdict.outcome);
  const has = (stream: string): string =>
    prints.some((print) => print.stream === stream && !isAnswer(print)) ? 'A reason.' : '';
  if (blocks(judge(script, { exitCode, stdout: has('stdout'), stderr: has('stderr') }, handler)))
    return 'yes';
  const verdicts = prints.filter(isAnswer).map((print) => judgeAnswer(script, print, exitCode, handler));
  if (verdicts.some(([first]) => blocks(first))) return 'yes';
  const mayAnswer = prints.some(
    (print) =>
      print.stream === 'stdout' && !print.program && /^\s*[{\ua66e]/.test(print.text) && !isAnswer(print),
  );
  return mayAnswer || verdicts.some((each) => each.length === 0 || each.some(blocks)) ? 'maybe' : 'no';
}

export const canBlockSomehow = (script: HookScript): boolean =>
  hasUnknown(script.summary, 'code') || exitsOf(script).some((exit) => blocksAt(script, exit) !== 'no');

/** The exits that the author wrote or fell into, without the failures of programs that Tackle cannot read. */
export function exitsOf({ summary }: HookScript): Exit[] {
  return summary.exits.filter(({ code, program }) => code !== undefined || !program);
}

/** Whether the script has a blocking exit, which no run can get to. */
export function hasDeadExit(script: HookScript): boolean {
  const { blockingExit } = script.file.host.hookFacts;
  const { exits, hiddenExits } = script.summary;
  return (
    !hasUnknown(script.summary, 'code') &&
    [...exits, ...hiddenExits].every(({ code = blockingExit }) => code !== blockingExit) &&
    mentions(script, new RegExp(`^[^#\\n]*\\bexit ${blockingExit}\\b`, 'm'))
  );
}

/** What is printed on the way to this exit and to no successful one: its reason. */
export function reasonsFor({ summary }: HookScript, exit: Exit): Print[] {
  const others = summary.hiddenExits.includes(exit) ? summary.hiddenExits : summary.exits;
  const successes = others.filter((other) => other.code === 0 && other !== exit);
  return exit.prints.filter(
    (print) =>
      !successes.some(({ prints }) => prints.includes(print)) &&
      (isWritten(print) || (print.stream === 'stderr' && !print.program)),
  );
}

/** Whether an answer is meant to stop something, in any host's words. */
export const refuses = ({ text }: Print): boolean =>
  /:\s*"(deny|block|ask|reject)"|"(block|blocked|deny)":\s*true|"(allow|allowed|approved?|proceed)":\s*false/.test(
    text,
  );

/** Whether an answer carries words for someone, where others hold only flags and a status. */
export const hasText = ({ text }: Print): boolean => SENTENCE.test(text) || NAMED_TEXT.test(text);

/** Whether it is an answer that may do more than let the host go on. */
export const maySpeak = (print: Print): boolean =>
  isAnswer(print) && (hasText(print) || refuses(print) || print.text.includes(HOLE));

export const hasBlank = ({ text }: Print): boolean => /:\s*(""|null)/.test(text);

/** Whether the script reads a field in two hosts' spellings, such as `tool_name` and `toolName`. */
function tellsHostsApart({ summary }: HookScript): boolean {
  const names = new Set(summary.fields.map(({ path: [first = ''] }) => first));
  return [...names].some(
    (name) =>
      name.includes('_') && names.has(name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())),
  );
}

/** The answers that the host ignores however the hook exits after them, each with its verdict. */
export function ignoredAnswers(script: HookScript): { print: Print; verdict: Judgement }[] {
  const exits = exitsOf(script);
  const answers = script.summary.prints.filter(isAnswer);
  // To lose an answer such as {"status": "ok"} costs nothing, unless it is all that a hook for context gives.
  const isProduct = ({ text }: Print): boolean =>
    text.includes(HOLE) && !script.summary.hasEffects && takesText(script);
  const meant = answers.filter(
    (print) =>
      hasText(print) || refuses(print) || isProduct(print) || /decision|hookSpecific/i.test(print.text),
  );
  const ignored = meant.flatMap((print) => {
    const codes = new Set(exits.filter(({ prints }) => prints.includes(print)).map(({ code }) => code));
    if (codes.has(undefined)) codes.add(0);
    const verdicts = [...codes].flatMap((code) =>
      code === undefined ? [] : judgeAnswer(script, print, code),
    );
    const [verdict] = verdicts;
    return verdict && verdicts.every(({ outcome }) => outcome === 'ignore') ? { print, verdict } : [];
  });
  const working = meant.filter((print) => !ignored.some((each) => each.print === print));
  // A script that picks its answer by a variable, and has one that works, is written for several hosts.
  const isChosen = ({ branch }: Print): boolean => branch?.dependsOn === 'setting';
  const hasTwin = (print: Print): boolean =>
    print.branch !== undefined &&
    !print.isRecovery &&
    tellsHostsApart(script) &&
    working.some((other) => refuses(other) === refuses(print));
  const hasOwn = working.some(isChosen);
  // Where none works, the last is the one for a run without that variable.
  const isForAnother = (print: Print): boolean =>
    isChosen(print) && (hasOwn || meant.findLast(({ branch }) => branch === print.branch)?.at !== print.at);
  // A value that starts out empty has been filled in by the time that it is printed.
  const isUnfilled = (print: Print): boolean =>
    hasBlank(print) && working.some(({ textAt }) => textAt === print.textAt);
  return ignored
    .filter(({ print }) => !isUnfilled(print) && !isForAnother(print) && !hasTwin(print))
    .toSorted((a, b) => Number(a.print.isRecovery) - Number(b.print.isRecovery));
}
