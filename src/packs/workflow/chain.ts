// Runs the actions of one hook, in order.
import { messageOf } from '../../platform/errors';
import { CONFIG_FILE } from '../../platform/layout';
import { redact } from '../../platform/secrets/redact';
import type { Board } from '../tasks/board';
import { Claims } from '../tasks/claims';
import { checkoutOf } from '../tasks/files/attribute';
import { currentBoard } from '../tasks/read';
import type { Task } from '../tasks/task';
import {
  skipped,
  type Action,
  type ActionResult,
  type WorkflowContext,
  type ActionOutcome,
  type ActionContext,
} from './action';
import { BUILT_IN } from './actions';
import { custom } from './actions/custom';
import { skipGuessedLint } from './actions/lint';
import { ACTIONS, isBuiltIn, isTest, type ActionFacts } from './catalogue';
import { withRewrites } from './commit/rewrites';
import { onCommit } from './commit/trial';
import { formatFault } from './config/parse';
import { isBoundary, isEnding, type WorkflowEvent } from './event';
import type { RunStatus } from './history';
import { willCommit, type HookSettings, type Settings } from './settings';
import { hooksAbove } from './variables';
import type { FullRun } from './wording';

const LOOP = "One of this hook's own actions has triggered it again, which would be a loop.";
const HELD_UP = 'Until that is fixed, actions that change or run anything are skipped.';
const UNTRUSTED =
  'It runs commands of the project, which this user has not trusted. `tackle install` does that, as does trusting it in the editor.';

export class Chain {
  private readonly time = new Date().toISOString();
  private readonly results: ActionResult[] = [];
  private readonly shared = {};
  private readonly isLoop: boolean;
  private critical?: ActionResult;
  /** Why the actions that are left do not run. */
  private stopped?: string;

  constructor(
    private readonly workflow: WorkflowContext,
    readonly event: WorkflowEvent,
    private readonly hook: HookSettings,
  ) {
    this.isLoop = hooksAbove(workflow).includes(event.hook);
  }

  /** Says whether a commit is next. */
  async runUpToCommit(): Promise<boolean> {
    return (
      !this.isLoop && willCommit(this.workflow.settings) && this.runUpTo(this.hook.actions.indexOf('commit'))
    );
  }

  /** Runs up to the last action that can fail the hook, and says whether all have passed. */
  runChecks(): Promise<boolean> {
    const { actions, skipped: off } = this.hook;
    const isCheck = (name: string): boolean =>
      !off.includes(name) && Boolean(factsOf(name, this.workflow.settings).critical);
    return this.runUpTo(actions.findLastIndex(isCheck) + 1);
  }

  stop(why: string): void {
    this.stopped ??= why;
  }

  async finish(): Promise<FullRun> {
    await this.runUpTo(this.hook.actions.length);
    const { workflow, event, time, results, critical, isLoop } = this;
    const { subject, task } = resolveTasks(event, currentBoard(workflow.project));
    const [fault] = workflow.settings.config.faults.map((each) => `${formatFault(each)} ${HELD_UP}`);
    return {
      time,
      hook: event.hook,
      status: critical ? 'failed' : fault ? 'warning' : statusOf(results),
      durationMs: results.reduce((sum, { durationMs }) => sum + durationMs, 0),
      task: subject && { id: subject.id, title: redact(subject.title) },
      on: critical && task?.id,
      session: workflow.session,
      message: isLoop ? LOOP : critical ? `${critical.name} failed: ${critical.message ?? ''}` : fault,
      actions: results,
    };
  }

  private async runUpTo(end: number): Promise<boolean> {
    const { workflow, event, hook, results, shared } = this;
    const { project, settings, signal } = workflow;
    for (const name of this.isLoop ? [] : hook.actions.slice(results.length, end)) {
      const begun = performance.now();
      // An action may have changed tasks, and a long one gives others the time to.
      const [tasks, claims] = [resolveTasks(event, currentBoard(project)), new Claims(project)];
      const checkout = checkoutOf(project, claims.of(tasks.task));
      const context = { ...workflow, ...tasks, claims, checkout, name, event, earlier: results, shared };
      const outcome = this.stopped ? skipped(this.stopped) : await perform(context, hook);
      const result = { ...redacted(outcome), name, durationMs: Math.round(performance.now() - begun) };
      results.push(result);
      if (outcome.status !== 'failed' || !(factsOf(name, settings).critical || signal?.aborted)) continue;
      this.critical = result;
      this.stop(`${name} stopped the chain.`);
    }
    return !this.critical;
  }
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
  const { effects, critical } = factsOf(name, settings);
  if (hook.skipped.includes(name)) return skipped(`Not in ${settings.mode} mode.`);
  const unnamed = skipGuessedLint(context);
  if (unnamed) return unnamed;
  // A gate cannot tell which thresholds were meant.
  if ((effects || name === 'audit-gate') && settings.config.faults.length > 0)
    return skipped(`${CONFIG_FILE} has an error.`);
  if (effects === 'commands' && !settings.isTrusted) return { status: 'skipped', message: UNTRUSTED };
  if (effects === 'commands' && context.signal?.aborted)
    return { status: 'failed', message: 'It was interrupted.' };
  if (name === 'commit' && context.earlier.some((each) => isTest(each.name) && each.status === 'failed'))
    return { status: 'skipped', message: 'Nothing was committed, because tests have failed.' };
  const line = settings.config.actions.get(name)?.run;
  const action: Action =
    line === undefined && isBuiltIn(name) ? BUILT_IN[name] : (each) => custom(each, line ?? '');
  try {
    if (isTest(name)) return await onCommit(context, action);
    if (effects !== 'commands' || !precedesCommit(context, hook)) return await action(context);
    const inPlace: Action = () => withRewrites(context, action);
    return await (critical ? onCommit(context, action, inPlace) : inPlace(context));
  } catch (error) {
    return { status: 'failed', message: messageOf(error) };
  }
}

function precedesCommit({ name, event }: ActionContext, { actions }: HookSettings): boolean {
  return (
    isBoundary(event.hook) || (isEnding(event.hook) && actions.indexOf(name) < actions.indexOf('commit'))
  );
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
