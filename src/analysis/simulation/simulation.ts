// One call or event on one host, hook by hook.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { capabilityOf } from '../../hosts';
import type { Host } from '../../hosts/host';
import { SAMPLE } from '../../hosts/samples';
import type { CallSpec, EventOccurrence, HookOutcome, PermissionRule } from '../../hosts/simulator';
import { Disk } from '../../platform/disk';
import { withoutRepository } from '../../platform/git/mirror';
import { isInside } from '../../platform/paths';
import { MAX_COPIED_FILES, type ScratchCopy } from '../../platform/scratch-copy';
import type { Fields } from '../../platform/unknown';
import { eventOf, locationOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { awaitsUser, obstaclesTo } from '../status/obstacles';
import { fileOf, writesFile } from './call';
import { runnableOf, settingsOf } from './execute-hook';
import { labelOf } from './hook';
import { predictAt, type PredictedOutcome } from './predict';
import { runAndJudge, whyNotRunnable } from './run';
import { callOf, movePaths, occurrencesOn, payloadAt, titleOf, withPayload, type Scenario } from './scenario';
import { combine, strongest, type Answered, type HookPart, type Verdict } from './verdict';

export interface SimulationOptions {
  /** Whether the folder counts as trusted, and each hook as approved. */
  readonly assumesApproval: boolean;
  readonly signal?: AbortSignal;
}

const NOT_ASKED = 'Tackle runs it only where a permission rule would ask the user.';
const TOO_LATE = 'The call does not get that far.';

export class Simulation {
  private readonly hooks: HookPart[] = [];
  private readonly answers: Answered[] = [];
  private leavesOutHooks = false;
  private readonly warnings = new Set<string>();
  private readonly occurrences: readonly EventOccurrence[];
  /** As hooks have rewritten it. */
  private call?: CallSpec;

  constructor(
    private readonly inventory: Inventory,
    private readonly copy: ScratchCopy,
    private readonly host: Host,
    private readonly scenario: Scenario,
    private readonly options: SimulationOptions,
  ) {
    this.occurrences = occurrencesOn(host, scenario);
    this.call = this.occurrences[0]?.call;
  }

  async run(): Promise<Verdict> {
    const { host, scenario, call } = this;
    this.setUpFiles();
    const event =
      scenario.event &&
      (host.hookFacts.events.has(scenario.event)
        ? scenario.event
        : (this.occurrences[0]?.event ?? scenario.event));
    const subject = titleOf({ event, call: call ?? scenario.call });
    const rule = await (event ? this.runEvent() : this.runCall());
    const { answers, hooks, warnings } = this;
    return {
      host: host.id,
      subject,
      ...combine(host, answers, rule, this.leavesOutHooks),
      rule,
      hooks,
      warnings: [...warnings],
    };
  }

  private async runEvent(): Promise<PermissionRule | undefined> {
    const phase = this.occurrences[0]?.phase;
    if (phase === 'before') return this.runBefore();
    if (phase === 'after') this.writeFile();
    await this.runHooks(this.occurrences.map((occurrence) => ({ ...occurrence, phase: undefined })));
    return undefined;
  }

  private async runBefore(): Promise<PermissionRule | undefined> {
    await this.runPhase('before', this.rule()?.comesFirst && TOO_LATE);
    return this.rule();
  }

  private async runCall(): Promise<PermissionRule | undefined> {
    const rule = await this.runBefore();
    const soFar = (): ReturnType<typeof combine> => combine(this.host, this.answers, rule);
    const isAsked = soFar().outcome === 'ask' && soFar().hooksOutcome !== 'ask';
    await this.runPhase('asking', isAsked ? undefined : NOT_ASKED);
    const isHeld = ['stop', 'block', 'defer', 'ask'].includes(soFar().outcome);
    if (!isHeld) this.writeFile();
    await this.runPhase('after', isHeld ? TOO_LATE : undefined);
    return rule;
  }

  private async runPhase(phase: EventOccurrence['phase'], whyNot?: string): Promise<void> {
    await this.runHooks(
      this.occurrences.filter((each) => each.phase === phase),
      whyNot,
    );
  }

  private async runHooks(occurrences: readonly EventOccurrence[], whyNot?: string): Promise<void> {
    const { host, inventory, options, call } = this;
    const isChain = host.simulator?.chainsHooks === true;
    let whyOver = whyNot;
    for (const occurrence of occurrences) {
      const actual = withPayload(occurrence, this.payloadOf(occurrence, call), host);
      for (const predicted of predictAt(actual, host, inventory, { ...options, context: this.inCopy() })) {
        const why = predicted.runs ? (whyOver ?? this.whyUndecided(predicted)) : predicted.why;
        if (why !== undefined) this.hooks.push({ ...describe(predicted.item), runs: false, why });
        else {
          const outcome = await this.runHook(predicted.item, occurrence, isChain ? this.call : call);
          if (isChain && ['block', 'ask'].includes(outcome)) whyOver = 'A hook before it has decided.';
        }
      }
    }
  }

  private async runHook(item: HookItem, occurrence: EventOccurrence, call?: CallSpec): Promise<HookOutcome> {
    const {
      host,
      inventory,
      copy,
      options: { signal },
    } = this;
    const hook = runnableOf(item);
    const [root, file] = [hook.root, hook.file].map((path) => path && copy.pathOf(path));
    const payload = this.payloadOf(occurrence, call);
    const { isCut, ...answer } = await runAndJudge(inventory, { ...hook, root, file }, payload, {
      context: this.inCopy(),
      signal,
    });
    const part = { ...describe(item), runs: true, ...answer } as const;
    this.hooks.push(part);
    this.answers.push({ ...part, phase: occurrence.phase });
    if (isCut) this.warnings.add(`Only the start of the output of ${part.name} was judged.`);
    const obstacle = obstaclesTo(item, inventory).find(awaitsUser);
    if (obstacle) this.warnings.add(`The verdict assumes your approval. ${obstacle.reason}`);
    if (answer.updatedInput)
      this.call = host.simulator?.callIn({ tool_name: call?.tool, tool_input: answer.updatedInput });
    return answer.outcome;
  }

  private payloadOf(occurrence: EventOccurrence, call: CallSpec | undefined): Fields {
    const { host, scenario, inventory, copy } = this;
    // A call that a hook has rewritten no longer has the scenario's payload.
    const fields = call === this.occurrences[0]?.call ? scenario.payload : undefined;
    // No path in it may lead a hook back to the project itself.
    const payload = movePaths(fields ?? {}, inventory.project, copy.project);
    return payloadAt(
      { ...occurrence, call: this.inCopyTerms(call) },
      { ...scenario, payload },
      host,
      this.inCopy(),
    );
  }

  /** A hook that Tackle cannot be sure of, or cannot run, must not make a test pass. */
  private whyUndecided({ item, only }: PredictedOutcome): string | undefined {
    if (only.length > 0) return `It runs only ${only.join(', and ')}, which Tackle cannot tell.`;
    const why = whyNotRunnable(item);
    this.leavesOutHooks ||= why !== undefined;
    if (why) this.warnings.add(`The verdict leaves out ${labelOf(item)}. ${why}`);
    return why;
  }

  private rule(): PermissionRule | undefined {
    const { host, inventory } = this;
    const call = this.inCopyTerms(this.call);
    const outcome = strongest(this.answers.map((answer) => answer.outcome));
    const settings = settingsOf(host, inventory);
    return call && capabilityOf(host, 'simulator').ruleFor?.({ call, outcome, settings }, this.inCopy());
  }

  private setUpFiles(): void {
    const { copy, scenario } = this;
    copy.reset();
    if (copy.isPartial)
      this.warnings.add(
        `The hooks ran on a copy of only the ${MAX_COPIED_FILES} files nearest to the top of the project.`,
      );
    const file = this.namedFile();
    if (file) copy.put(file);
    for (const [path, content] of scenario.files ?? []) copy.put(resolve(copy.project, path), content);
  }

  /** The one effect of a call that is played out, so that a formatter finds something to format. */
  private writeFile(): void {
    const [call, file] = [callOf(this.scenario), this.namedFile()];
    if (call && file && writesFile(call))
      this.copy.put(file, call.content ?? (existsSync(file) ? undefined : `${SAMPLE.after}\n`));
  }

  private namedFile(): string | undefined {
    const call = callOf(this.scenario);
    const file = call && fileOf(call, this.inventory);
    return file && isInside(this.inventory.project, file) ? this.copy.pathOf(file) : undefined;
  }

  private inCopyTerms(call: CallSpec | undefined): CallSpec | undefined {
    if (call?.argument === undefined) return call;
    const { inventory, copy } = this;
    return {
      ...call,
      argument: movePaths(fileOf(call, inventory) ?? call.argument, inventory.project, copy.project),
    };
  }

  /** The inventory as hooks in the copy meet it. Its files are still the project's own. */
  private inCopy(): Inventory {
    const { environment } = this.inventory;
    return {
      ...this.inventory,
      project: this.copy.project,
      environment: { ...environment, variables: withoutRepository(environment.variables) },
      disk: new Disk(),
    };
  }
}

function describe(item: HookItem): Pick<HookPart, 'name' | 'event' | 'scope' | 'location'> {
  return {
    name: labelOf(item),
    event: eventOf(item),
    scope: item.file.place.scope,
    location: locationOf(item),
  };
}
