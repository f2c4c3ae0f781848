// What a script means by a text that it prints, told by where it stands and by its words.
import type { Exit, Print } from '../../../../formats/script/summary';
import { reasonsFor, wordsOf } from './replies';
import { usesInput, type HookScript } from './script-rule';

/** Something of the script's own has gone wrong. */
const FAILURE =
  /\b(debug|usage|skip(ped|ping)?|not (found|installed|available|set|a git)|unavailable|could ?n[o']t|cannot (read|parse|find|open|write|load|create|determine)|corrupt(ed)?|degraded|does ?n[o']t exist|no \w+ (provided|given|specified)|unable to|failed to|(invalid|malformed|no|empty) (json|input|payload|stdin|file)|exception|timed out|(push|pull|fetch|sync|clone|commit|upload|download|backup|write|send)\b[^.:]{0,30} (failed|aborted)|formatter (warning|error))\b/i;
/** The same, unless the script says it of a call. */
const LACK = /\b((is|are) required|requires|install|missing|unknown|no \w+ found)\b/i;
/** The script tells what it is doing, or that all is well. */
const LOG =
  /[✓✔✅🎉]|(\.\.\.)\s*$|^\W*(\[[^\]]*\]\W*)?(no (\w+ )?(issue|error|problem|change|violation|file)s|nothing|all|info|(?!missing)\w+ing|formatted|checked|linted|fixed|started|finished|loaded|installed|added|removed|committed|pushed|synced)\b|\b(nothing to|already|failed (on|for)|ok|pass(ed|es)?|success\w*|done|complete[d]?|clean|valid|saved|logged|recorded|created|updated|disabled|allow(ed|ing)|approved|healthy|error)\b/iu;
/** Words that are addressed to a reader. */
const ADVICE =
  /\b(warn(ings?)?|caution|remind(er)?|remember|consider|please|should|must|make sure|do not|don't|avoid|prefer|instead|recommend(ed)?|suggest(ed|ions?)?|tip|hint|blocked|violations?)\b|[⚠💡🚨]|警告|建议|请|注意|ください|경고|권장|하세요/iu;
/** A sentence that gives an order. */
const ORDER =
  /(^|[.:!] )(Check|Use|Run|Read|Review|Verify|Ensure) (?!.*\b(pass|fail|complet|succe|done|install))\S+ \S/;
const MORE_WORK =
  /\b(please|must) (continue|complete|finish|fix)|\bkeep (going|working)|\bbefore (stopping|finishing|ending)/i;
const REFUSAL =
  /\b(block(ed|ing)?|den(y|ied)|forbidden|prohibited|not (allowed|permitted)|refus(ed|ing)|rejected)\b|[🚫⛔🛑]|禁止|阻止|拒[绝否]|ブロック|차단|금지|\bbloque/iu;

export function isAside(print: Print): boolean {
  const words = wordsOf(print);
  return FAILURE.test(words) || (print.branch?.dependsOn !== 'input' && LACK.test(words));
}

export const isRefusal = (print: Print): boolean => REFUSAL.test(wordsOf(print));

/** By its words, or because the hook has no other way to object. */
export function seemsToRefuse(script: HookScript, exit: Exit, mayBlock: boolean): boolean {
  const reasons = reasonsFor(script, exit).filter((print) => !print.isRecovery);
  const isOnlyVerdict =
    !mayBlock &&
    reasons.some(({ branch }) => (branch ? branch.dependsOn !== 'setting' : usesInput(script.summary))) &&
    !reasons.some(isAside);
  return isOnlyVerdict || reasons.some(isRefusal);
}

export const asksForWork = (print: Print): boolean => MORE_WORK.test(wordsOf(print));

export const isAdvice = (print: Print): boolean =>
  ADVICE.test(wordsOf(print)) || (print.stream === 'stdout' && ORDER.test(wordsOf(print)));

/** Whether it says more than what the script is doing, or how it is set up. */
export function isNews(print: Print): boolean {
  return print.branch?.dependsOn !== 'setting' && !LOG.test(wordsOf(print));
}
