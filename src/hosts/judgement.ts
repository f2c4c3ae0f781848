import type { Judgement, HookOutcome } from './simulator';

export type JudgementDetails = Partial<Pick<Judgement, 'toModel' | 'toUser' | 'warnings'>>;

export interface Wording {
  readonly will: (outcome: HookOutcome, does: string, why: string, details?: JudgementDetails) => Judgement;
  readonly ignore: (why: string, ...warnings: string[]) => Judgement;
}

/** The sentences in which every host's verdicts are given. */
export function wordingFor(title: string): Wording {
  const will: Wording['will'] = (outcome, does, why, details) => ({
    outcome,
    verdict: `${title} will ${does}, because ${why}.`,
    warnings: [],
    ...details,
  });
  return {
    will,
    ignore: (why, ...warnings) => will('ignore', 'ignore the answer and go on', why, { warnings }),
  };
}

export function blocks({ outcome }: Judgement): boolean {
  return outcome === 'block';
}

export function joined(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n') || undefined;
}

/** How Python, Node and the shells begin or end the report of a script's own error. */
const CRASH =
  /^Traceback \(most recent|^\w*Error( \[\w+\])?: [^]{0,2000}?^ +at |^(Syntax|Indentation)Error: |: (line )?\d+: .{0,200}(not found|[sS]yntax error|unbound variable|No such file)|^jq: error|: can't open file /m;

export function hasCrashed(stderr: string): boolean {
  return CRASH.test(stderr);
}

/** What to do about a hook that has failed where it could have blocked. */
export function adviceOnFailure(stderr: string, howToBlock: string): string {
  return hasCrashed(stderr) ? 'The script has crashed. Its error is on stderr.' : howToBlock;
}
