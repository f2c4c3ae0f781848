import { agentOf } from '../../hosts/agent-shell';
import type { ProjectContext } from '../../hosts/host';
import { repositoryRoot } from '../../platform/git/folder';
import type { Ending } from '../tasks/changes';
import { contentCheck } from '../tasks/files/contents';
import { currentBoard } from '../tasks/read';
import type { Transition } from '../tasks/transitions';
import { eventsOf } from './event';
import { fire } from './fire';
import type { Run } from './history';
import { hasWorkflow } from './installed';
import { loopAfter } from './loop';
import { takeLapse } from './overrides';
import { takeFindings } from './pending-findings';
import { currentSession, settingsOf, willCommit } from './settings';
import { hooksAbove } from './variables';

export interface FollowUp {
  readonly runs: readonly Pick<Run, 'hook' | 'status'>[];
  /** Whether a critical failure waits for a human. */
  readonly paused: boolean;
  readonly loop?: { readonly goesOn: boolean; readonly next?: string };
  readonly text: string;
}

/** What `done` must find out, if a task that is done now gets a commit. */
export function commitChecks(context: ProjectContext): Pick<Ending, 'unexplained'> {
  const commits =
    hasWorkflow(context) &&
    !hooksAbove(context).includes('post-task') &&
    Boolean(repositoryRoot(context.project)) &&
    willCommit(settingsOf(context));
  return commits ? { unexplained: contentCheck(context) } : {};
}

/** Fires the hooks of a task command, and returns what the command is to print. Nothing, without the pack. */
export async function followUp(
  context: ProjectContext,
  transitions: readonly Transition[],
): Promise<FollowUp | undefined> {
  if (!hasWorkflow(context)) return undefined;
  const { project, environment } = context;
  const settings = settingsOf(context);
  const isAgent = agentOf(environment.variables) && hooksAbove(context).length === 0;
  const { runs, isPaused, text } = await fire(context, eventsOf(transitions), {
    settings,
    unexplained: contentCheck(context),
  });
  // An agent in a long turn has no next prompt to hear of a pause by.
  const news = isAgent ? takeFindings(project, currentSession(context)) : undefined;
  const lapse = hooksAbove(context).length === 0 && takeLapse(project);
  const board = currentBoard(project);
  const finished = board.find(transitions.find(({ kind }) => kind.endsWith('done'))?.id);
  const paused = isPaused || Boolean(news?.hasPause);
  const loop = finished && !paused ? loopAfter(context, finished, board, settings) : undefined;
  return {
    runs: runs.map(({ hook, status }) => ({ hook, status })),
    paused,
    loop: loop && { goesOn: loop.goesOn, next: loop.next },
    text: [lapse, ...(isPaused ? [news?.text, text] : [text, news?.text]), isAgent && loop?.text]
      .filter(Boolean)
      .join('\n\n'),
  };
}
