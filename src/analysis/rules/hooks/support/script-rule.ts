// What the rules share that hold a hook's summary against its host.
import type { ScriptSummary, Site } from '../../../../formats/script/summary';
import { editFile } from '../../../../platform/file-change';
import type { Span } from '../../../../platform/text';
import { summaryOf, type Assumptions } from '../../../inventory/hook-summary';
import { eventOf, type HookItem } from '../../../inventory/item';
import type { Hook, Inventory, InventoryFile } from '../../../inventory/model';
import { withSharedScripts } from '../../../inventory/shared-scripts';
import type { Fix, Problem } from '../../rule';
import { guess } from './fixes';
import { commandSpan, eventFactsOf } from './table';

export interface HookScript extends HookItem {
  readonly event: string;
  readonly summary: ScriptSummary;
  readonly inventory: Inventory;
  /** Set where the summary takes for granted that the hook gets the event where it expects it. */
  readonly assumed?: Assumptions['assumed'];
}

/** Unless it says otherwise, a warning that the hook will not act as written. */
export interface ScriptFault extends Partial<Omit<Problem, 'hooks' | 'inScript'>> {
  /** Unset for the command as a whole. */
  readonly at?: Site;
  readonly message: string;
  /** Set where the code is sound if it serves another of the host's hooks. */
  readonly mayServeOthers?: boolean;
  /** Of a hook's faults with the same topic, only the first is reported. */
  readonly topic?: string;
}

type Check = (script: HookScript) => Iterable<ScriptFault>;

/** What `check` finds in a file's hooks. A fault in a script that several of them run is one problem. */
export function scriptProblems(file: InventoryFile, inventory: Inventory, check: Check): Problem[] {
  const problems = new Map<string, Problem & { hooks: Hook[] }>();
  for (const script of scriptsOf(file, inventory)) {
    const topics = new Set<string>();
    for (const { at, mayServeOthers, topic, ...fault } of check(script)) {
      if (topic !== undefined && topics.has(topic)) continue;
      if (at?.script && mayServeOthers && servesAnother(script, at, check)) continue;
      if (topic !== undefined) topics.add(topic);
      const { hook } = script;
      const inScript = at?.script && { source: at.script, span: at.code.span };
      const span = fault.span ?? spanInFile(hook, at);
      const key = `${at && inScript ? placeOf(at) : span.start} ${fault.message}`;
      const severity = fault.severity ?? 'warning';
      const problem = problems.get(key) ?? {
        isSuspect: severity === 'warning',
        ...fault,
        severity,
        span,
        inScript,
        hooks: [],
      };
      if (!problem.hooks.includes(hook)) problem.hooks.push(hook);
      problems.set(key, problem);
    }
  }
  return [...problems.values()];
}

function scriptsOf(file: InventoryFile, inventory: Inventory): HookScript[] {
  return file.hooks.flatMap(withSharedScripts).flatMap((hook) => {
    const summary = eventFactsOf(file, hook) && summaryOf({ file, hook }, inventory);
    return summary ? { file, hook, event: eventOf({ file, hook }), summary, inventory } : [];
  });
}

const placeOf = ({ script, code }: Site): string => `${script?.path ?? ''} ${code.span.start}`;

const reachedBySummary = new WeakMap<ScriptSummary, Set<string>>();
const soundPlaces = new WeakMap<Inventory, Map<Check, Set<string>>>();

/** Whether another hook of the same host gets to this code, and has no fault there. */
function servesAnother({ file: { host }, inventory }: HookScript, at: Site, check: Check): boolean {
  const byCheck = soundPlaces.get(inventory) ?? new Map<Check, Set<string>>();
  const sound =
    byCheck.get(check) ??
    new Set(
      inventory.files
        .flatMap((file) => scriptsOf(file, inventory))
        .flatMap((script) => {
          const faulty = new Set(Array.from(check(script), (fault) => fault.at && placeOf(fault.at)));
          return [...placesIn(script.summary)]
            .filter((place) => !faulty.has(place))
            .map((place) => `${script.file.host.id} ${place}`);
        }),
    );
  soundPlaces.set(inventory, byCheck.set(check, sound));
  return sound.has(`${host.id} ${placeOf(at)}`);
}

function placesIn(summary: ScriptSummary): Set<string> {
  const { fields, searches, variables, comparisons, prints } = summary;
  const places =
    reachedBySummary.get(summary) ??
    new Set(
      [
        ...[...fields, ...searches, ...variables, ...comparisons].map(({ at }) => at),
        ...prints.map(({ textAt }) => textAt),
      ].map(placeOf),
    );
  reachedBySummary.set(summary, places);
  return places;
}

/** The code itself if it is in the command, or else the word that names the script. */
function spanInFile(hook: Hook, at: Site | undefined): Span {
  if (at && !at.script && hook.line) return hook.line.slice(at.code.span.start, at.code.span.end).span;
  const naming = (path: string | undefined): Span | undefined =>
    hook.launches.find(({ script }) => script === path)?.scriptSpan;
  return (at?.script && (naming(at.script.path) ?? naming(hook.script))) ?? commandSpan(hook);
}

/** A fix that replaces the last `old` in some code. It is a guess at what the author meant. */
export function replacing(
  { file, hook }: HookItem,
  { script, code }: Site,
  old: string,
  text: string,
  title = `Change to ${text}`,
): Fix[] {
  const edit = code.find(old)?.replaceWith(text);
  if (!edit) return [];
  if (script) return [{ title, changes: [editFile(script, edit)], needsReview: true }];
  return guess(file, title, hook.line?.slice(edit.start, edit.end).replaceWith(edit.text));
}

/** The line of a script on which some code starts. */
export function lineOf({ script, code }: Site): string {
  const text = script?.text ?? code.text;
  const start = script ? text.lastIndexOf('\n', code.span.start) + 1 : 0;
  const end = text.indexOf('\n', start);
  return text.slice(start, end < 0 ? undefined : end);
}

export function hasUnknown({ unknowns }: ScriptSummary, kind: 'input' | 'code'): boolean {
  return unknowns.some((unknown) => unknown.kind === kind || unknown.kind === 'limit');
}

/** Whether the script, or a program that it starts, may look at the input. */
export const usesInput = (summary: ScriptSummary): boolean =>
  summary.readsInput || hasUnknown(summary, 'input');

/** Whether the command or a script that it gets to has this word, as code that serves other tools or hosts would. */
export function mentions({ hook, summary, inventory }: HookScript, word: RegExp): boolean {
  const texts = [hook.command, ...Array.from(summary.scripts, (path) => inventory.disk.readText(path)?.text)];
  return texts.some((text = '') => word.test(text));
}
