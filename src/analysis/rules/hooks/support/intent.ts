// What a script means by a text that it prints, told by where it stands and by its words.
import type { Exit, Print } from '../../../../formats/script/summary';
import { blocksAt, isWritten, reasonsFor, wordsOf } from './replies';
import { lineOf, usesInput, type HookScript } from './script-rule';
import { eventFactsOf } from './table';

/** Something of the script's own has gone wrong. */
const FAILURE =
  /\b(debug|usage|skip(ped|ping)?|not (found|installed|available|set|a git)|unavailable|could ?n[o']t(?! be (auto-?)?fixed)|cannot (read|parse|find|open|write|load|create|determine)|corrupt(ed)?|degraded|does ?n[o']t exist|no \w+ (provided|given|specified|found in (the )?input)|unable to|failed to|(invalid|malformed|no|empty) (json(?!( syntax)?( in|:) …)|input|payload|stdin|file)|exception|timed out|(push|pull|fetch|sync|clone|(?<!pre-)commit|upload|download|backup|write|send)\b[^.:]{0,30} (failed|aborted)|formatter (warning|error))\b/i;
/** The same, unless the script says it of a call. */
const LACK = /\b((is|are) required|requires|install|missing|unknown|no \w+ found)\b/i;
/** The script tells what it is doing, or that all is well. */
const LOG =
  /[✓✔✅🎉]|(\.\.\.)\s*$|^\W*(\[[^\]]*\]\W*)?(no (\w+ )?((issue|error|problem|change|violation|file)s|\w+ (found|detected))|nothing|all|info|(?!missing)\w+ing|formatted|checked|linted|fixed|started|finished|loaded|installed|added|removed|committed|pushed|synced)\b|\b(nothing to|already|failed (on|for)|ok|pass(ed|es)?|success\w*|done|complete[d]?|clean|valid|saved|logged|recorded|created|updated|disabled|allow(ed|ing)|approved|healthy|error)\b/iu;
/** Words that are addressed to a reader. */
const ADVICE =
  /\b(warn(ings?)?|caution|remind(er)?|remember|consider|please|should|must|make sure|do not|don't|avoid|prefer|instead|important|forget|before (you )?(finish|commit|stopp?|push|proceed)(ing)?|recommend(ed)?|suggest(ed|ions?)?|tip|hint|blocked|violations?)\b|[⚠💡🚨]|警告|建议|请|注意|ください|경고|권장|하세요/iu;
/** A sentence that gives an order. */
const ORDER =
  /(^|[.:!] )(Check|Use|Run|Read|Review|Verify|Ensure) (?!.*\b(pass|fail|complet|succe|done|install))\S+ \S/;
const MORE_WORK =
  /\b(please|must) (continue|complete|finish|fix)|\bkeep (going|working)|\bbefore (stopping|finishing|ending)/i;
export const REFUSAL =
  /\b((?<!non-|not )block(ed|ing)?|den(y|ied)|forbidden|prohibited|not (allowed|permitted)|refus(ed|ing)|rejected|cannot (commit|push|merge|edit|modify))\b|[🚫⛔🛑]|禁止|阻止|拒[绝否]|ブロック|차단|금지|\bbloque/iu;

const WARNING = /\b(warn|tip|hint|remind)|[⚠💡]|non-?blocking/iu;
/** A condition that holds where a text has something in it. */
const FINDS_PATTERN = /^(?!.*(!|\bnot\b|\|\|))(.*(=~|== \*|\bgrep |\.(test|includes|search|match)\(|" in ))/;
/** Something is wrong with the work that the hook looks at. */
const FINDING =
  /[❌✗❗]|\b(errors?|issues?|problems?) (found|detected|in)\b|\b(found|has|have) (\S+ ){0,2}(errors|issues|problems)|\b(tests?|lint\w*|checks?|build|validation) (\w+ )?(fail(ed|ing))|\binvalid\b|^\W*error:/iu;
const ADVICE_NAME = '(warning|issue|violation|finding|suggestion|reminder|advice|hint|problem)s?';
/** Code that prints such a variable, and code that adds to one. */
const NAMES_ADVICE = new RegExp(`\\b${ADVICE_NAME}\\b(?!\\()`, 'i');
const COLLECTS_ADVICE = new RegExp(`${ADVICE_NAME}(\\.(append|push)\\(|\\s*\\+=|="\\$)`, 'i');

export function isAside(print: Print): boolean {
  const words = wordsOf(print);
  const { dependsOn, test } = print.branch ?? {};
  if (dependsOn !== 'input') return FAILURE.test(words) || LACK.test(words);
  // What the script says of a call that it has picked out is about that call.
  return (
    FAILURE.test(words) && !(FINDS_PATTERN.test(test?.code.text.split('&&')[0] ?? '') && isFinding(print))
  );
}

export const isRefusal = (print: Print): boolean => REFUSAL.test(wordsOf(print));

/** By its words, by what leads to it, or because the hook has no other way to object. */
export function seemsToRefuse(script: HookScript, exit: Exit, mayBlock: boolean): boolean {
  const reasons = reasonsFor(script, exit).filter((print) => !print.isRecovery);
  const isStopping = eventFactsOf(script.file, script.hook)?.repeatFlag !== undefined;
  if (reasons.some((print) => isRefusal(print) || (isStopping && asksForWork(print)))) return true;
  if (reasons.some(isAside)) return false;
  const { dependsOn, test } = exit.branch ?? {};
  if (dependsOn === 'check') return !mayBlock || !reasons.some(isWarning);
  if (mayBlock) return false;
  // Where a flag decides, the texts that go with it seem to come before either exit.
  if (reasons.length === 0 && exit.prints.some(isObjection)) return true;
  return reasons.length === 0
    ? dependsOn === 'input' && FINDS_PATTERN.test(test?.code.text ?? '')
    : reasons.some(({ branch }) => (branch ? branch.dependsOn !== 'setting' : usesInput(script.summary)));
}

const isObjection = (print: Print): boolean =>
  isRefusal(print) || (isFinding(print) && !isWarning(print) && !isAside(print));

/** Whether this exit is meant to block, and has a code that does not. */
export function refusesInVain(script: HookScript, exit: Exit, mayBlock: boolean): boolean {
  const { code, program, isRecovery } = exit;
  if (!code || code === script.file.host.hookFacts.blockingExit || program || isRecovery) return false;
  return blocksAt(script, exit) === 'no' && seemsToRefuse(script, exit, mayBlock);
}

export const asksForWork = (print: Print): boolean => MORE_WORK.test(wordsOf(print));

export function isAdvice(print: Print): boolean {
  const words = wordsOf(print);
  if (ADVICE.test(words) || COLLECTS_ADVICE.test(lineOf(print.textAt))) return true;
  const { text } = print.at.code;
  if (!isWritten(print)) return NAMES_ADVICE.test(text) && !/json|\bjq\b/i.test(text);
  return (print.stream === 'stdout' && ORDER.test(words)) || isFinding(print);
}

export const isWarning = ({ text }: Print): boolean => WARNING.test(text);

function isFinding(print: Print): boolean {
  const { dependsOn = 'setting', onlyPrints } = print.branch ?? {};
  const words = wordsOf(print);
  return (
    (dependsOn === 'check' || (dependsOn !== 'setting' && onlyPrints === true)) &&
    FINDING.test(words) &&
    !/[✓✔✅]|\b(no|0) /iu.test(words)
  );
}

/** Whether it says more than what the script is doing, or how it is set up. */
export function isNews(print: Print): boolean {
  return print.branch?.dependsOn !== 'setting' && !LOG.test(wordsOf(print));
}
