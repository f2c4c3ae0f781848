// Runs hooks one after another, with those that they set off. None runs twice for one task, so they cannot loop.
import { reopen } from '../tasks/changes';
import { currentBoard } from '../tasks/read';
import { changeTasks, type TaskChange } from '../tasks/transaction';
import type { WorkflowContext } from './action';
import { Chain, resolveTasks } from './chain';
import { eventsOf, isBoundary, isEnding, type WorkflowEvent } from './event';
import { withdrawPause } from './pending-findings';
import { recordRun } from './record-run';
import type { FullRun } from './wording';

export interface Pause {
  readonly run: FullRun;
  /** The task that is blocked for it, or else the hook. */
  readonly on: string;
}

export class Queue {
  readonly runs: FullRun[] = [];
  /** The first critical failure. */
  pause?: Pause;
  private waiting: WorkflowEvent[] = [];
  private readonly seen = new Set<string>();
  /** The hooks of stories and epics whose checks have run ahead of a commit. */
  private readonly gates = new Map<WorkflowEvent, Chain>();
  private readonly context: WorkflowContext;

  constructor(given: Omit<WorkflowContext, 'change' | 'rewrites'>) {
    this.context = {
      ...given,
      rewrites: new Map(),
      change: async (change) => {
        const { board, transitions } = await changeTasks(given.project, change);
        this.waiting.push(...eventsOf(transitions));
        return board;
      },
    };
  }

  async run(events: readonly WorkflowEvent[]): Promise<void> {
    const { journal } = this.context;
    this.waiting = [...events];
    for (let event = this.waiting.shift(); event; event = this.waiting.shift()) {
      const unpassed = [event, ...this.waiting].filter(({ hook }) => isEnding(hook));
      if (unpassed.length > 0 || this.runs.length > 0) journal.note({ events: unpassed });
      const chain = this.gates.get(event) ?? (await this.open(event));
      if (!chain) continue;
      this.gates.delete(event);
      const gate = event.hook === 'post-task' ? await this.failedGate(chain) : undefined;
      if (gate) chain.stop(`Nothing was committed, because ${gate.event.hook} has failed.`);
      await this.finish(chain);
      if (gate) await this.finish(gate);
    }
  }

  /** Nothing, for a hook that is not to run. */
  private async open(event: WorkflowEvent): Promise<Chain | undefined> {
    const { project, settings } = this.context;
    const { hook: name, id = '' } = event;
    const { board, subject, task } = resolveTasks(event, currentBoard(project));
    // An earlier action may have given it more to do.
    if (isBoundary(name) && subject && board.statusOf(subject) !== 'done') {
      await this.reopen([event]);
      return undefined;
    }
    if (name !== 'on-error' && name !== 'on-blocker') withdrawPause(project, task?.id ?? name);
    const hook = settings.hooks.find((each) => each.hook === name);
    if (!hook?.enabled || this.seen.has(`${name} ${id}`)) return undefined;
    this.seen.add(`${name} ${id}`);
    return new Chain(this.context, event, hook);
  }

  /** A task's commit says that its story and epic are done, so their checks come before it. */
  private async failedGate(chain: Chain): Promise<Chain | undefined> {
    if (!(await chain.runUpToCommit())) return undefined;
    for (const event of this.waiting.filter((each) => isBoundary(each.hook) && !this.gates.has(each))) {
      const gate = await this.open(event);
      if (!gate) continue;
      this.gates.set(event, gate);
      if (!(await gate.runChecks())) return gate;
    }
    return undefined;
  }

  private async finish(chain: Chain): Promise<void> {
    const { event } = chain;
    this.gates.delete(event);
    const run = await this.record(chain);
    if (run.status !== 'failed') return;
    for (const gate of this.gates.values()) {
      gate.stop(`${event.hook} has failed.`);
      await this.record(gate);
    }
    this.gates.clear();
    this.pause ??= { run, on: run.on ?? event.hook };
    const unpassed = [event, ...this.waiting].filter(({ hook }) => isBoundary(hook));
    this.waiting = [
      { hook: 'on-error', id: run.on, failure: `${event.hook}: ${run.message ?? ''}` },
      ...this.waiting.filter((each) => !unpassed.includes(each)),
    ];
    if (isEnding(event.hook)) await this.reopen(unpassed, run.on);
  }

  private async record(chain: Chain): Promise<FullRun> {
    const run = await chain.finish();
    this.runs.push(run);
    // The work is done, and its findings must not be lost for want of a history.
    await recordRun(this.context.project, run).catch(() => undefined);
    return run;
  }

  private reopen(events: readonly WorkflowEvent[], task?: string): Promise<unknown> {
    return this.context.change(reopening(events, task)).catch(() => undefined);
  }
}

/** The task is open again. A boundary that has failed, or was not reached, fires when the work is next done. */
export function reopening(events: readonly WorkflowEvent[], task?: string): TaskChange {
  return (draft) => {
    for (const { hook, id } of events) {
      const parent = isBoundary(hook) ? draft.board.find(id) : undefined;
      if (parent) draft.set(parent, { closedWith: undefined });
    }
    return task ? reopen(task)(draft) : undefined;
  };
}
