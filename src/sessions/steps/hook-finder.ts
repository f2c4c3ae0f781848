import { join } from 'node:path';
import { eventOf, locationOf, type HookItem } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { scan } from '../../analysis/inventory/scan';
import { isSameWord } from '../../analysis/rules/nearest';
import { handlerOf, hooksOf, labelOf } from '../../analysis/simulation/hook';
import { match } from '../../analysis/simulation/match';
import { whyNotRun } from '../../analysis/status/obstacles';
import { plainValue } from '../../formats/tree';
import type { Host, ProjectContext } from '../../hosts/host';
import type { EventOccurrence } from '../../hosts/simulator';
import { attempt } from '../../platform/errors';
import { HOOKS_FOLDER } from '../../platform/layout';
import { isInside, projectRelative } from '../../platform/paths';
import { asList, asText } from '../../platform/unknown';
import { outlineCommand } from '../activity/command-outline';
import { safeSummary } from '../activity/metadata';
import type { HookRef, HookRun } from '../activity/step';
import { cksum } from '../evidence/traced-runs';
import type { RecordedHook } from './recorded';

export interface HooksAround {
  readonly before: readonly HookRef[];
  readonly after: readonly HookRef[];
}

interface HookCommand {
  readonly label: string;
  readonly cksum: string;
}

/** What a transcript calls a hook. */
export function recordedLabelOf(item: HookItem): string {
  const { statusMessage, args, url, prompt } = handlerOf(item);
  const command = plainValue(item.hook.nodes.command);
  return asText(statusMessage ?? url ?? prompt) ?? [command, ...asList(args)].map(asText).join(' ');
}

/** Whether it runs in every session, and the agent waits for it. */
export function isAwaited(item: HookItem, inventory: Inventory): boolean {
  const { kind, host } = item.file;
  const waits =
    handlerOf(item).async !== true || host.hookFacts.events.get(eventOf(item))?.alwaysWaits === true;
  return kind === 'settings' && waits && !whyNotRun(item, inventory);
}

/** What the log of Trace Hooks calls a hook. */
export function tracedNameOf({ hook }: HookItem): string {
  return cksum(asText(plainValue(hook.nodes.command)) ?? '');
}

/** Finds a session's hooks in the settings as they are today. It looks only when it is first asked. */
export class HookFinder {
  private inventory?: Inventory;
  private readonly refs = new Map<HookItem['hook'], HookRef>();
  private readonly hooks = new Map<HookRef, HookItem['hook']>();
  private readonly commands = new Map<HookRef, HookCommand>();
  private readonly byOccasion = new Map<string, HooksAround>();
  private readonly byLabel = new Map<string, HookRef>();

  constructor(
    private readonly host: Host | undefined,
    private readonly context: ProjectContext,
  ) {}

  /** The hooks that the agent waits for on a call. */
  aroundCall(tool: string, failure?: { readonly exitCode?: number }): HooksAround {
    const sequence = this.host?.simulator?.eventSequence;
    const hasFailed = failure !== undefined && !(failure.exitCode && sequence?.ignoresExitCode);
    return this.around(`${hasFailed ? 'failed' : 'ok'} ${tool}`, () => {
      const all = sequence?.ofCall({ tool }) ?? [];
      const onFailure = all.filter(({ event }) => hasFailed && event.endsWith('Failure'));
      const after = all.filter(({ phase, call }) => phase === 'after' && call);
      return [all.filter(({ phase }) => phase === 'before'), onFailure.length > 0 ? onFailure : after];
    });
  }

  /** Those that it waits for on a prompt, and at the end of the turn. */
  aroundTurn(): HooksAround {
    const sequence = this.host?.simulator?.eventSequence;
    return this.around('turn', () => [
      sequence?.typed?.occurrences('').filter(({ subject }) => subject === undefined) ?? [],
      [...(sequence?.turnEnd ?? [])],
    ]);
  }

  atStart(): readonly HookRef[] {
    return this.around('start', () => [[{ event: 'SessionStart' }], []]).before;
  }

  commandOf(ref: HookRef): HookCommand {
    return this.commands.get(ref) ?? { label: '', cksum: '' };
  }

  runsOf(hooks: readonly RecordedHook[], { before, after }: HooksAround): HookRun[] {
    const named = hooks.map(({ event, label }) => (label ? this.named(event, label) : undefined));
    return hooks.map((hook, index) => {
      const { event, outcome, durationMs = null, endMs, exitCode = null, hasFailed, isAsync } = hook;
      const others = [...before, ...after].filter(
        (each) => isSameWord(each.event, event) && !named.includes(each),
      );
      const ref = named[index] ?? this.unnamed(hook, isAsync ? [] : others);
      return { ...ref, outcome, durationMs, endMs, exitCode, hasFailed };
    });
  }

  /** The only one that it can have been, or the only one whose command or script has its words. */
  unnamed({ event, outcome, clue }: RecordedHook, others: readonly HookRef[]): HookRef {
    const own = join(this.context.project, HOOKS_FOLDER);
    // Tackle's own hooks in the settings never block.
    const able = others.filter(
      (ref) => outcome !== 'block' || !isInside(own, this.hooks.get(ref)?.script ?? '/'),
    );
    const speakers = able.filter((ref) => {
      const { command, script } = this.hooks.get(ref) ?? {};
      return (
        clue &&
        [command, script && this.context.disk.readText(script)?.text].some((text) => text?.includes(clue))
      );
    });
    const [only, ...more] = speakers.length > 0 ? speakers : able;
    if (only && more.length === 0) return only;
    const name = only ? [only, ...more].map((ref) => ref.name).join(' or ') : `a ${event} hook`;
    return { name, event, file: null, line: null };
  }

  private around(key: string, occurrences: () => [EventOccurrence[], EventOccurrence[]]): HooksAround {
    let found = this.byOccasion.get(key);
    if (!found) {
      const [before, after] = occurrences();
      found = { before: this.awaitedOn(before), after: this.awaitedOn(after) };
      this.byOccasion.set(key, found);
    }
    return found;
  }

  private awaitedOn(occurrences: readonly EventOccurrence[]): HookRef[] {
    return occurrences.flatMap((occurrence) =>
      this.hooksOn(occurrence.event)
        .filter((item) => !match(item, occurrence, this.scanned).miss && isAwaited(item, this.scanned))
        .map((item) => this.refOf(item)),
    );
  }

  /** A hook that is no longer in the settings goes by its command, less whatever could be a secret. */
  private named(event: string, label: string): HookRef {
    const key = `${event} ${label}`;
    let ref = this.byLabel.get(key);
    if (!ref) {
      const item = this.hooksOn(event).find((each) => recordedLabelOf(each) === label);
      const name = safeSummary(outlineCommand(label, this.context.project));
      this.byLabel.set(key, (ref = item ? this.refOf(item) : { name, event, file: null, line: null }));
    }
    return ref;
  }

  private get scanned(): Inventory {
    return (this.inventory ??= scan(this.context));
  }

  private hooksOn(event: string): HookItem[] {
    return (attempt(() => hooksOf(this.scanned)) ?? []).filter(
      (item) => item.file.host === this.host && eventOf(item) === event,
    );
  }

  private refOf(item: HookItem): HookRef {
    const { file, line } = locationOf(item);
    const ref = this.refs.get(item.hook) ?? {
      name: labelOf(item),
      event: eventOf(item),
      file: projectRelative(this.context.project, file),
      line,
    };
    this.refs.set(item.hook, ref);
    this.hooks.set(ref, item.hook);
    this.commands.set(ref, { label: recordedLabelOf(item), cksum: tracedNameOf(item) });
    return ref;
  }
}
