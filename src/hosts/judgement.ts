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

export function joined(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join('\n') || undefined;
}
