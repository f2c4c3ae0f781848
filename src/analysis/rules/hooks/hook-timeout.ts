import { appendMember } from '../../../formats/json-edit';
import type { ScriptLanguage } from '../../../formats/script/summary';
import type { Launch } from '../../../formats/shell/model';
import { plainValue, type Tree } from '../../../formats/tree';
import { HOST_TITLES } from '../../../hosts/registry';
import { accepts } from '../../../hosts/shapes';
import { count } from '../../../platform/text';
import { asNumber } from '../../../platform/unknown';
import { summaryOf } from '../../inventory/hook-summary';
import type { Hook, Inventory, InventoryFile } from '../../inventory/model';
import type { Problem, Rule } from '../rule';
import { fix, inJson } from './support/fixes';
import { commandSpan, eventFactsOf, runsInBackground } from './support/table';

const SLOW_PROGRAMS = new Set([
  'npm',
  'npx',
  'pnpm',
  'yarn',
  'make',
  'cargo',
  'docker',
  'rsync',
  ...Object.keys(HOST_TITLES),
]);
const AMPLE_SECONDS = 30;
const MAX_LIKELY_SECONDS = 600;
/** These take longer to start. */
const START_MS: Readonly<Record<ScriptLanguage, number>> = { javascript: 15, python: 10, shell: 0 };

export const hookTimeout: Rule = {
  id: 'hook-timeout',
  *check(file, inventory) {
    for (const hook of file.hooks) {
      const { timeout } = hook.nodes;
      const problem = timeout
        ? (zero(file, timeout) ??
          tooShort(file, hook, timeout, inventory) ??
          capped(file, hook, timeout) ??
          wrongUnit(file, timeout))
        : cutShort(file, hook);
      if (problem) yield { severity: 'warning', hooks: [hook], ...problem };
    }
  },
};

type TimeoutFault = (Omit<Problem, 'severity'> & Partial<Pick<Problem, 'severity'>>) | undefined;

/** People write it to mean "no limit". Where the host rejects it, another rule says so. */
function zero({ host }: InventoryFile, timeout: Tree): TimeoutFault {
  const { handlers, timeoutUnit } = host.hookFacts;
  if (plainValue(timeout) !== 0 || !accepts(handlers.get('command')?.keys.get(host.hookFormat.timeoutKey), 0))
    return undefined;
  const when = timeoutUnit.milliseconds === 1 ? 'at once' : 'after 1 second';
  const message = `A "${host.hookFormat.timeoutKey}" of 0 does not lift the limit: ${host.title} ends this hook ${when}. Give it the ${timeoutUnit.name} that it may take.`;
  return { isSuspect: true, span: timeout, message };
}

/** Seconds, written for a host that counts milliseconds. */
function tooShort(file: InventoryFile, hook: Hook, timeout: Tree, inventory: Inventory): TimeoutFault {
  const { name, milliseconds } = file.host.hookFacts.timeoutUnit;
  const value = Number(plainValue(timeout) ?? NaN);
  if (milliseconds !== 1 || !(value > 0 && value <= MAX_LIKELY_SECONDS)) return undefined;
  const startsNode = hook.launches.some(
    ({ interpreter, guard }) => !guard && interpreter?.language === 'node',
  );
  const languages = startsNode
    ? (['javascript'] as const)
    : (summaryOf({ file, hook }, inventory)?.languages ?? []);
  const text = String(value * 1000);
  return {
    severity: [...languages].some((language) => value <= START_MS[language]) ? 'error' : 'warning',
    isSuspect: true,
    span: timeout,
    message: `"${file.host.hookFormat.timeoutKey}" is in ${name}, so ${file.host.title} ends this hook after ${value} ms. For ${count(value, 'second')}, write ${text}.`,
    fixes: fix(file, `Change to ${text}`, { start: timeout.start, end: timeout.end, text }),
  };
}

function capped(file: InventoryFile, hook: Hook, timeout: Tree): TimeoutFault {
  const { maxSeconds = Infinity } = eventFactsOf(file, hook) ?? {};
  if ((asNumber(plainValue(timeout)) ?? 0) <= maxSeconds) return undefined;
  const message = `"${file.host.hookFormat.timeoutKey}" is too high: ${file.host.title} ends a hook on ${hook.event.key} after ${count(maxSeconds, 'second')}.`;
  return { span: timeout, message };
}

function wrongUnit(file: InventoryFile, timeout: Tree): TimeoutFault {
  const { name, milliseconds } = file.host.hookFacts.timeoutUnit;
  const value = asNumber(plainValue(timeout)) ?? 0;
  // 1800 and 3600 are round as seconds; 1500 and 5000 are round as milliseconds.
  if (milliseconds === 1 || value < 1000 || value % 500 !== 0) return undefined;
  const meant = value / milliseconds;
  const minutes = Math.round((value * milliseconds) / 60_000);
  return {
    span: timeout,
    message: `"${file.host.hookFormat.timeoutKey}" is in ${name} in ${file.host.title}, so a hook that hangs may take ${count(minutes, 'minute')}. For ${value} ms, write ${meant}.`,
    fixes: fix(file, `Change to ${meant}`, { start: timeout.start, end: timeout.end, text: String(meant) }),
  };
}

function cutShort(file: InventoryFile, hook: Hook): TimeoutFault {
  const { handler, launches } = hook;
  const { graceSeconds: grace, maxSeconds = AMPLE_SECONDS } = eventFactsOf(file, hook) ?? {};
  if (!grace || handler.type !== 'object' || runsInBackground(file, hook)) return undefined;
  if (!launches.some((launch) => takesLonger(launch, grace))) return undefined;
  const { timeoutKey } = file.host.hookFormat;
  const timeout = (maxSeconds * 1000) / file.host.hookFacts.timeoutUnit.milliseconds;
  return {
    isSuspect: true,
    span: commandSpan(hook),
    message: `It has no "${timeoutKey}": ${file.host.title} ends a hook on ${hook.event.key} after about ${count(grace, 'second')}, and this one is likely to take longer. Give it one.`,
    fixes: fix(
      file,
      `Add "${timeoutKey}": ${timeout}`,
      inJson(file, () => appendMember(file.source.text, handler, timeoutKey, timeout)),
    ),
  };
}

function takesLonger({ program = '', args }: Launch, seconds: number): boolean {
  return SLOW_PROGRAMS.has(program) || (program === 'sleep' && Number(args[0]?.value) > seconds);
}
