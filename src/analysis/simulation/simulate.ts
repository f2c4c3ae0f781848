// Runs every hook that a host would run for a call or an event, on a scratch copy of the project.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Disk } from '../../platform/disk';
import { Refusal } from '../../platform/errors';
import { withoutRepository } from '../../platform/git/mirror';
import { STATE_FOLDER, TACKLE_FOLDER } from '../../platform/layout';
import { isInside } from '../../platform/paths';
import { MAX_COPIED_FILES, ScratchCopy } from '../../platform/scratch-copy';
import type { Fields } from '../../platform/unknown';
import { capabilityOf, HOSTS } from '../../hosts';
import type { Host } from '../../hosts/host';
import { SAMPLE } from '../../hosts/samples';
import type { CallSpec, EventOccurrence, PermissionRule } from '../../hosts/simulator';
import { hostsOfProject, userHas } from '../inventory/activation';
import { eventOf, locationOf, type HookItem } from '../inventory/item';
import type { Inventory } from '../inventory/model';
import { awaitsUser, obstaclesTo } from '../status/obstacles';
import { fileOf, writesFile } from './call';
import { runnableOf, settingsOf } from './execute-hook';
import { hooksOf, labelOf } from './hook';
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

/** Lends `use` a scratch copy of the project, which any number of simulations can share in turn. */
export async function withScratchCopy<T>(
  inventory: Inventory,
  use: (copy: ScratchCopy) => Promise<T>,
): Promise<T> {
  const { project, environment } = inventory;
  const inProject = (folders: (string | undefined)[]): string[] =>
    folders.flatMap((folder) => (folder ? join(project, folder) : []));
  const hosts = Object.values(HOSTS);
  const scripts = hooksOf(inventory)
    .flatMap(({ hook: { script } }) => script ?? [])
    .filter((script) => !script.includes('node_modules'));
  const copy = new ScratchCopy(project, {
    first: [
      ...scripts,
      ...scripts.map(dirname).filter((folder) => folder !== project),
      ...inProject([TACKLE_FOLDER, ...hosts.map(({ folder }) => folder)]),
    ],
    leftOut: inProject([STATE_FOLDER, ...hosts.map(({ worktreesFolder }) => worktreesFolder)]),
    variables: environment.variables,
  });
  try {
    return await use(copy);
  } finally {
    copy.dispose();
  }
}

/** One verdict for each host that has this tool or event. Approval is assumed on a host that this user lacks. */
export function verdictsOn(
  inventory: Inventory,
  scenario: Scenario,
  hosts: readonly Host[] = hostsOfProject(inventory),
  signal?: AbortSignal,
): Promise<Verdict[]> {
  const able = hosts.filter((host) => occurrencesOn(host, scenario).length > 0);
  if (able.length === 0)
    throw new Refusal(`There is no such tool or event in ${hosts.map(({ title }) => title).join(' or ')}.`);
  return withScratchCopy(inventory, async (copy) => {
    const verdicts = [];
    for (const host of able)
      verdicts.push(
        await simulate(inventory, copy, host, scenario, {
          assumesApproval: !userHas(host, inventory),
          signal,
        }),
      );
    return verdicts;
  });
}

export function simulate(
  inventory: Inventory,
  copy: ScratchCopy,
  host: Host,
  scenario: Scenario,
  options: SimulationOptions,
): Promise<Verdict> {
  return new Simulation(inventory, copy, host, scenario, options).run();
}

class Simulation {
  private readonly hooks: HookPart[] = [];
  private readonly answers: Answered[] = [];
  private readonly warnings = new Set<string>();
  private readonly occurrences: readonly EventOccurrence[];
  /** As hooks have rewritten it. */
  private call?: CallSpec;
  private updatedInput?: Fields;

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
    const event = scenario.event && (this.occurrences[0]?.event ?? scenario.event);
    const subject = titleOf({ event, call: call ?? scenario.call });
    const rule = await (event ? this.runEvent() : this.runCall());
    const { answers, hooks, warnings } = this;
    return { host: host.id, subject, ...combine(host, answers, rule), rule, hooks, warnings: [...warnings] };
  }

  private async runEvent(): Promise<PermissionRule | undefined> {
    const phase = this.occurrences[0]?.phase;
    if (phase === 'before') return this.runBefore();
    if (phase === 'after') this.writeFile();
    for (const occurrence of this.occurrences) await this.runHooks({ ...occurrence, phase: undefined });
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
    const { updatedInput } = this;
    for (const occurrence of this.occurrences.filter((each) => each.phase === phase))
      await this.runHooks(occurrence, whyNot, updatedInput);
  }

  private async runHooks(occurrence: EventOccurrence, whyNot?: string, input?: Fields): Promise<void> {
    const { host, scenario, options } = this;
    const inCopy = this.inCopy();
    // No path in a payload may lead a hook back to the project itself.
    const given = {
      ...scenario,
      payload: movePaths(scenario.payload ?? {}, this.inventory.project, inCopy.project),
    };
    const sample = payloadAt({ ...occurrence, call: this.inCopyTerms(occurrence.call) }, given, host, inCopy);
    const payload = input && sample.tool_input ? { ...sample, tool_input: input } : sample;
    const actual = withPayload(occurrence, payload, host);
    for (const fate of predictAt(actual, host, this.inventory, { ...options, context: inCopy })) {
      const { item } = fate;
      const about = {
        name: labelOf(item),
        event: eventOf(item),
        scope: item.file.place.scope,
        location: locationOf(item),
      };
      const why = fate.runs ? (whyNot ?? this.whyUndecided(fate)) : fate.why;
      if (why !== undefined) {
        this.hooks.push({ ...about, runs: false, why });
        continue;
      }
      this.noteApproval(item);
      const hook = runnableOf(item);
      const root = hook.root && this.copy.pathOf(hook.root);
      const { isCut, ...answer } = await runAndJudge(this.inventory, { ...hook, root }, payload, {
        context: inCopy,
        signal: options.signal,
      });
      if (isCut) this.warnings.add(`Only the start of the output of ${about.name} was judged.`);
      this.hooks.push({ ...about, runs: true, ...answer });
      this.answers.push({ ...about, runs: true, ...answer, phase: occurrence.phase });
      if (!answer.updatedInput) continue;
      this.updatedInput = answer.updatedInput;
      this.call = host.simulator?.callIn({ ...payload, tool_input: this.updatedInput });
    }
  }

  /** A hook that Tackle cannot be sure of, or cannot run, must not make a test pass. */
  private whyUndecided({ item, only }: PredictedOutcome): string | undefined {
    if (only.length > 0) return `It runs only ${only.join(', and ')}, which Tackle cannot tell.`;
    const why = whyNotRunnable(item);
    if (why) this.warnings.add(`The verdict leaves out ${labelOf(item)}. ${why}`);
    return why;
  }

  private noteApproval(item: HookItem): void {
    const obstacle = obstaclesTo(item, this.inventory).find(awaitsUser);
    if (obstacle) this.warnings.add(`The verdict assumes your approval. ${obstacle.reason}`);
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
    const file = call && fileOf(call, this.inventory);
    return call && file ? { ...call, argument: this.copy.pathOf(file) } : call;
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
