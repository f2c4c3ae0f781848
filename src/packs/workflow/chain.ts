// Runs the actions of one hook, in order.
import { messageOf } from '../../platform/errors';
import { CONFIG_FILE } from '../../platform/layout';
import { redact } from '../../platform/secrets/redact';
import type { Board } from '../tasks/board';
import { currentBoard } from '../tasks/read';
import type { Task } from '../tasks/task';
import {
  skipped,
  type ActionResult,
  type WorkflowContext,
  type ActionOutcome,
  type ActionContext,
} from './action';
import { BUILT_IN } from './actions';
import { custom } from './actions/custom';
import { skipGuessedLint } from './actions/lint';
import { ACTIONS, isBuiltIn, type ActionFacts } from './catalogue';
import { formatFault } from './config/parse';
import { otherWorktree } from './other-worktree';
import { isBoundary, type WorkflowEvent } from './event';
import type { RunStatus } from './history';
import type { HookSettings, Settings } from './settings';
import { hooksAbove } from './variables';
import type { FullRun } from './wording';

const LOOP = "One of this hook's own actions has triggered it again, which would be a loop.";
const HELD_UP = 'Until that is fixed, actions that change or run anything are skipped.';
const UNTRUSTED =
  'It runs commands of the project, which this user has not trusted. `tackle install` does that, as does trusting it in the editor.';

export async function runChain(
  workflow: WorkflowContext,
  event: WorkflowEvent,
  hook: HookSettings,
): Promise<FullRun> {
  const { project, settings, session } = workflow;
  const [time, started] = [new Date().toISOString(), performance.now()];
  const isLoop = hooksAbove(workflow).includes(event.hook);
  const [results, shared] = [[] as ActionResult[], {}];
  let critical: ActionResult | undefined;
  for (const name of isLoop ? [] : hook.actions) {
    const begun = performance.now();
    // An action may have changed tasks, and a long one gives others the time to.
    const context = {
      ...workflow,
      ...resolveTasks(event, currentBoard(project)),
      name,
      event,
      earlier: results,
      shared,
    };
    const outcome = critical ? skipped(`${critical.name} stopped the chain.`) : await perform(context, hook);
    const result = { ...redacted(outcome), name, durationMs: Math.round(performance.now() - begun) };
    results.push(result);
    const isCritical = outcome.isCritical || factsOf(name, settings).critical || workflow.signal?.aborted;
    if (outcome.status === 'failed' && isCritical) critical = result;
  }
  const { subject } = resolveTasks(event, currentBoard(project));
  const [fault] = settings.config.faults.map((each) => `${formatFault(each)} ${HELD_UP}`);
  return {
    time,
    hook: event.hook,
    status: critical ? 'failed' : fault ? 'warning' : statusOf(results),
    durationMs: Math.round(performance.now() - started),
    task: subject && { id: subject.id, title: redact(subject.title) },
    session,
    message: isLoop ? LOOP : critical ? `${critical.name} failed: ${critical.message ?? ''}` : fault,
    actions: results,
  };
}

export function resolveTasks(
  { hook, id, by }: WorkflowEvent,
  board: Board,
): { board: Board; subject?: Task; task?: Task } {
  const subject = board.find(id);
  if (!subject || !isBoundary(hook)) return { board, subject, task: subject };
  const leaves = board.leavesOf(subject).sort((a, b) => (a.completed ?? '').localeCompare(b.completed ?? ''));
  return { board, subject, task: leaves.find((leaf) => leaf.id === by) ?? leaves.at(-1) ?? subject };
}

async function perform(context: ActionContext, hook: HookSettings): Promise<ActionOutcome> {
  const { name, settings } = context;
  const { effects } = factsOf(name, settings);
  if (hook.skipped.includes(name)) return skipped(`Not in ${settings.mode} mode.`);
  const unnamed = skipGuessedLint(context);
  if (unnamed) return unnamed;
  // A gate cannot tell which thresholds were meant.
  if ((effects || name === 'audit-gate') && settings.config.faults.length > 0)
    return skipped(`${CONFIG_FILE} has an error.`);
  if (effects === 'commands' && !settings.isTrusted) return { status: 'skipped', message: UNTRUSTED };
  // It would judge, or commit, files that are not the agent's work.
  const worktree = (effects === 'commands' || name === 'audit-gate') && otherWorktree(context);
  if (worktree)
    return {
      status: 'warning',
      message: `Not run, because the work is in the worktree ${worktree} and the task is not. Do it there yourself.`,
    };
  if (effects === 'commands' && context.signal?.aborted)
    return { status: 'failed', message: 'It was interrupted.' };
  if (
    name === 'commit' &&
    context.earlier.some((each) => /^(quick-)?test$/.test(each.name) && each.status === 'failed')
  )
    return { status: 'skipped', message: 'Nothing was committed, because tests have failed.' };
  const line = settings.config.actions.get(name)?.run;
  try {
    return await (line === undefined && isBuiltIn(name)
      ? BUILT_IN[name](context)
      : custom(context, line ?? ''));
  } catch (error) {
    return { status: 'failed', message: messageOf(error) };
  }
}

/** An action may quote a task that was edited by hand, or an error. */
function redacted({ message, detail, ...rest }: ActionOutcome): ActionOutcome {
  return { ...rest, message: message && redact(message), detail: detail && redact(detail) };
}

function factsOf(name: string, { config }: Settings): Pick<ActionFacts, 'effects' | 'critical'> {
  const own = config.actions.get(name);
  const builtIn: Partial<ActionFacts> = isBuiltIn(name) ? ACTIONS[name] : {};
  return { effects: own?.run ? 'commands' : builtIn.effects, critical: own?.critical ?? builtIn.critical };
}

function statusOf(results: readonly ActionOutcome[]): RunStatus {
  if (results.some(({ status }) => status === 'failed' || status === 'warning')) return 'warning';
  return results.some(({ status }) => status === 'success') ? 'success' : 'skipped';
}
