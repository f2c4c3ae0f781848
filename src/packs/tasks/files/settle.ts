// Fixes a task's files as its work ends, and asks about those in doubt.
import { join } from 'node:path';
import { Refusal } from '../../../platform/errors';
import { repositoryRoot } from '../../../platform/git/folder';
import { gitStatus } from '../../../platform/git/status';
import { branchAt } from '../../../platform/git/worktrees';
import { grouped } from '../../../platform/grouped';
import type { Claim, Claims, Doubt } from '../claims';
import { listed } from '../session/wording';
import type { Task } from '../task';
import { answered, attribute, checkoutOf, UNKNOWN_AUTHOR, WAS_DIRTY, type FileVerdict } from './attribute';
import { digestOf } from './digest';

/** A task's file lists no more. Its commit has no such limit. */
const MAX_LISTED = 1000;

/** Paths are relative to the project. A folder, or `.`, stands for the files in doubt below it. */
export interface Answer {
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  /** Allows the commit on the branch that is checked out now, or on none. */
  readonly here?: boolean;
}

/** Finds those of the owner's files that hold more than its work. It is slow, and so only for a commit. */
export type ContentCheck = (claim: Claim, paths: readonly string[]) => readonly string[];

/** Nothing was changed. The same command with an answer goes through. */
export class Question extends Refusal {
  constructor(
    message: string,
    readonly about: {
      readonly doubts?: readonly Doubt[];
      readonly branch?: string;
      readonly holder?: string;
    },
  ) {
    super(message);
  }
}

export function settle(
  claims: Claims,
  task: Task,
  claim: Claim,
  { unexplained, ...answer }: Answer & { unexplained?: ContentCheck } = {},
): { claim: Claim; files: string[] } {
  const folder = checkoutOf(claims.project, claim);
  const found = attribute(claims, task, claim);
  const unchecked = found.filter(({ suspicion }) => suspicion).map(({ path }) => path);
  // Taken first, so that a change during the check shows too.
  const digests = new Map(unexplained && unchecked.map((path) => [path, digestOf(join(folder, path))]));
  const mixed = new Set(unexplained?.(claim, unchecked));
  const verdicts = new Map(
    found.map((each) => [
      each.path,
      mixed.has(each.path) ? { ...each, reason: each.suspicion, needsAnswer: true } : each,
    ]),
  );
  const given = answersTo([...verdicts.values()], answer, folder);
  const answers = (claim.answers ?? []).filter(([path]) => !given.has(path));
  for (const [path, isIncluded] of given) {
    answers.push([path, isIncluded, Date.now()]);
    const isUncommitted = verdicts.get(path)?.isUncommitted ?? true;
    verdicts.set(path, { path, isUncommitted, ...answered(isIncluded) });
  }

  const final = [...verdicts.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  const own = final.filter(({ isOwn }) => isOwn);
  const work = own.filter(({ reason }) => !reason).map(({ path }) => path);
  const outcome = {
    files: work,
    digests:
      unexplained && work.map((path) => [path, digests.get(path) ?? digestOf(join(folder, path))] as const),
    doubts: final.flatMap(({ path, reason, needsAnswer, isUncommitted }) =>
      reason && isUncommitted ? { path, reason, needsAnswer } : [],
    ),
  };
  const files = [...new Set([...(claim.earlier ?? []), ...own.map(({ path }) => path)])].slice(0, MAX_LISTED);
  const branch = answer.here ? (branchAt(folder) ?? '') : claim.branch;
  return { claim: { ...claim, answers, branch, outcome }, files };
}

export function filesQuestion({ id, outcome }: Claim): Question | undefined {
  const doubts = outcome?.doubts.filter(({ needsAnswer }) => needsAnswer) ?? [];
  if (doubts.length === 0) return undefined;
  return new Question(
    `Are these files part of ${id}? ${formatDoubts(doubts)}. Run \`task done ${id}\` with --include <path> for each that is, or else with --exclude .\n` +
      "Read each one's `git diff` first, and include it only if all of that is your work for this task. If it holds someone else's too, ask the user.",
    { doubts },
  );
}

export function branchQuestion(project: string, claim: Claim): Question | undefined {
  const folder = checkoutOf(project, claim);
  const now = branchAt(folder);
  if (!repositoryRoot(folder) || claim.branch === (now ?? '')) return undefined;
  const branch = now
    ? `The task was started ${claim.branch ? `on the branch ${claim.branch}` : 'on a detached HEAD'}, and ${now} is checked out.`
    : 'HEAD is detached, so a commit would be on no branch.';
  return new Question(
    `${branch} Switch branches or, if the user wants the commit here, run \`task done ${claim.id} --here\`.`,
    { branch },
  );
}

/** Runs a change again with each answer, until it asks no more. Nothing, if the person backs out. */
export async function withAnswers<T, A extends object>(
  run: (answer: Partial<A>) => Promise<T>,
  ask: (question: Question) => Promise<A | undefined>,
  earlier: Partial<A> = {},
): Promise<T | undefined> {
  try {
    return await run(earlier);
  } catch (error) {
    if (!(error instanceof Question)) throw error;
    const answer = await ask(error);
    return answer && withAnswers(run, ask, { ...earlier, ...answer });
  }
}

export function formatDoubts(doubts: readonly Doubt[]): string {
  return Array.from(
    grouped(doubts, ({ reason }) => [reason]),
    ([reason, each]) => `${listed(each.map(({ path }) => path))} (${reason})`,
  ).join('; ');
}

/** Once there is an answer, what it does not include stays out. A file with someone else's work must be named itself. */
function answersTo(
  verdicts: readonly FileVerdict[],
  { include = [], exclude = [] }: Answer,
  folder: string,
): Map<string, boolean> {
  if (include.length + exclude.length === 0) return new Map();
  const isBelow = (path: string, name: string): boolean => name === '.' || path.startsWith(`${name}/`);
  const paths = new Set([...verdicts.map(({ path }) => path), ...(gitStatus(folder)?.dirty ?? [])]);
  const stranger = [...include, ...exclude].find(
    (name) => name !== '.' && ![...paths].some((path) => path === name || isBelow(path, name)),
  );
  if (stranger) throw new Refusal(`${stranger} has not changed. Name files from the project's folder.`);
  const isTaken = ({ path, isOwn, reason, needsAnswer }: FileVerdict): boolean =>
    !isOwn &&
    reason !== WAS_DIRTY &&
    (needsAnswer ?? reason === UNKNOWN_AUTHOR) &&
    include.some((name) => isBelow(path, name)) &&
    !exclude.some((name) => isBelow(path, name));
  return new Map([
    ...verdicts
      .filter((each) => each.needsAnswer ?? isTaken(each))
      .map((each) => [each.path, isTaken(each)] as const),
    ...include.filter((name) => paths.has(name)).map((name) => [name, true] as const),
    ...exclude.filter((name) => paths.has(name)).map((name) => [name, false] as const),
  ]);
}
