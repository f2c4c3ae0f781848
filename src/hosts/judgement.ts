import { jsonValue } from '../formats/json';
import { isFields } from '../platform/unknown';
import type { Judgement, HookOutcome } from './simulator';

export type JudgementDetails = Partial<Pick<Judgement, 'toModel' | 'toUser' | 'warnings'>>;

export interface Wording {
  readonly will: (outcome: HookOutcome, does: string, why: string, details?: JudgementDetails) => Judgement;
  readonly ignore: (why: string, ...warnings: string[]) => Judgement;
  readonly goesOnWith: (...keys: string[]) => Judgement;
  readonly noObjection: Judgement;
  readonly addsContext: Judgement;
  readonly showsMessage: Judgement;
  readonly cannotDecideInBackground: Judgement;
}

export const ONLY_JSON_ADVICE = 'Print nothing but the JSON. Other text belongs on stderr.';

/** The sentences in which every host's verdicts are given. */
export function wordingFor(title: string): Wording {
  const will: Wording['will'] = (outcome, does, why, details) => ({
    outcome,
    verdict: `${title} will ${does}, because ${why}.`,
    warnings: [],
    ...details,
  });
  const ignore: Wording['ignore'] = (why, ...warnings) =>
    will('ignore', 'ignore the answer and go on', why, { warnings });
  return {
    will,
    ignore,
    goesOnWith: (...keys) => will('proceed', `go on with "${keys.join('" and "')}"`, 'the answer is valid'),
    noObjection: will('proceed', 'go on as usual', 'the hook has no objection'),
    addsContext: will('context', "add to the model's context", 'the answer has "additionalContext"'),
    showsMessage: will('message', 'show the user a message', 'the answer has "systemMessage"'),
    cannotDecideInBackground: ignore(
      'a hook in the background cannot block or decide',
      'Remove "async" to make the host wait.',
    ),
  };
}

export function blocks({ outcome }: Judgement): boolean {
  return outcome === 'block';
}

export function joined(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n') || undefined;
}

/** Whether other output surrounds a JSON object. */
export function hidesJson(text: string): boolean {
  return isFields(jsonValue(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
}

/** How Python, Node and the shells begin or end the report of a script's own error. */
const CRASH =
  /^Traceback \(most recent|^\w*Error( \[\w+\])?: [^]{0,2000}?^ +at |^(Syntax|Indentation)Error: |: (line )?\d+: .{0,200}(not found|[sS]yntax error|unbound variable|No such file)|^jq: error|: can't open file /m;

/** What to do about a hook that has failed where it could have blocked. */
export function adviceOnFailure(stderr: string, howToBlock: string): string {
  return CRASH.test(stderr) ? 'The script has crashed. Its error is on stderr.' : howToBlock;
}
