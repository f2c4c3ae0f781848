import { jsonValue } from '../../formats/json';
import { HOLE, type Print, type ScriptSummary } from '../../formats/script/summary';
import { plainValue, stringAt, type Tree } from '../../formats/tree';
import type { Host } from '../../hosts/host';
import type { Source } from '../../platform/text';
import { asFields } from '../../platform/unknown';
import { hooksIn } from '../inventory/hook-table';
import type { Hook } from '../inventory/model';
import { abilityAt, quoted, quotedCommand, type Ability } from './ability';
import { hostIn } from './actions';
import type { Command, Follower, Setting } from './follower';
import { pipedDownloads } from './text';

/** A file's keys as one host would read them. */
export interface Reading extends Setting {
  readonly host: Host;
  readonly source: Source;
  readonly root: Tree | undefined;
  readonly follower: Follower;
}

/** Hosts may share a file. Each hook is taken as the first one reads it that knows its event. */
export function hookAbilities(readings: readonly Reading[]): Ability[] {
  const byOffset = new Map<number, [Hook, Reading]>();
  for (const reading of readings) {
    const { source, root, shell, host } = reading;
    for (const hook of hooksIn(source.text, root, shell, host).hooks) {
      const [earlier, first] = byOffset.get(hook.handler.start) ?? [];
      const isKnown = ({ hookFacts }: Host): boolean => hookFacts.events.has(hook.event.key);
      const isBetter = !first || (isKnown(host) && !(isKnown(first.host) && earlier?.nodes.command));
      if (isBetter && !hook.switchedOff) byOffset.set(hook.handler.start, [hook, reading]);
    }
  }
  return [...byOffset.values()].flatMap(([hook, reading]) => abilitiesOf(hook, reading));
}

/** Unset for a handler that runs no command, or only one for PowerShell. */
export function commandOf(
  { line, launches: [launch], nodes, handler, event }: Hook,
  source: Source,
): Command | undefined {
  const known = new Map([['hook_event_name', [event.key]]]);
  if (line)
    return {
      line: line.text,
      source,
      known,
      spanOf: (part) => (part ? line.slice(part.start, part.end) : line).span,
    };
  const words =
    launch && [launch.name, ...launch.args].map(({ value, source: { text } }) => value ?? withHoles(text));
  return words && { line: words, source, known, spanOf: () => nodes.command ?? handler };
}

export const withHoles = (text: string): string => text.replace(/\$\{[^}]*\}/g, HOLE);

function abilitiesOf(hook: Hook, reading: Reading): Ability[] {
  const { source, host, follower } = reading;
  const { handler, nodes, event } = hook;
  const written = nodes.command ?? nodes.windowsCommand;
  const here = (kind: Ability['kind'], detail: string): Ability =>
    abilityAt(source, (written ?? handler).start, { kind, detail });
  const matcher = stringAt(nodes.matcher)?.replace(/^\.?\*$/, '');
  const trigger = quoted(matcher ? `${event.key} (${matcher})` : event.key);
  const when = `On ${trigger}${host.hookFacts.events.has(event.key) ? '' : ', if the host has such an event'}`;
  const [url, prompt, tool] = ['url', 'prompt', 'tool'].map((key) => stringAt(handler, key));
  if (url !== undefined && (!written || stringAt(handler, 'type') === 'http')) {
    const whom = hostIn(url) ?? quoted(url);
    return [
      here('runs-unasked', `${when}, posts the event to ${whom}.`),
      here('network', `Sends the hook's input to ${whom}.`),
    ];
  }
  if (!written) {
    const work = tool ? `calls the tool ${quoted(tool)}` : prompt && `prompts a model: ${quoted(prompt)}`;
    return work ? [here('runs-unasked', `${when}, ${work}`)] : [];
  }
  const text = [plainValue(written), plainValue(nodes.args)]
    .flat()
    .filter((word) => typeof word === 'string')
    .join(' ');
  const command = commandOf(hook, source);
  const summaries = command ? follower.follow(command, { ...reading, shell: hook.shell }) : [];
  const forWindows = stringAt(nodes.windowsCommand) ?? (hook.powerShellLine && text);
  return [
    here('runs-unasked', `${when}, runs ${quotedCommand(text)}`),
    ...summaries.flatMap((summary) => approvals(hook, reading, summary, trigger)),
    ...(forWindows || !command
      ? [
          here(
            'unreadable',
            `Tackle does not follow ${forWindows ? 'the command for PowerShell' : 'this command'}.`,
          ),
        ]
      : []),
    ...pipedDownloads(forWindows ?? '').map((each) =>
      here('downloads-and-runs', `Downloads code from ${each.host} and hands it to PowerShell.`),
    ),
  ];
}

function approvals(
  hook: Hook,
  { source, host }: Reading,
  summary: ScriptSummary,
  trigger: string,
): Ability[] {
  const handler = asFields(plainValue(hook.handler));
  const allows = ({ text, stream }: Print): boolean => {
    if (stream !== 'stdout' || !/allow|approve/.test(text)) return false;
    const reply = { exitCode: 0, stdout: answerIn(text, hook.event.key), stderr: '' };
    return host.simulator?.judge(hook.event.key, handler, reply).outcome === 'allow';
  };
  const looksAtCall = summary.fields.length + summary.searches.length + summary.unknowns.length > 0;
  return summary.prints.filter(allows).map(({ textAt: { script, code }, branch }) => {
    const which =
      branch || looksAtCall || 'if' in handler || summary.exits.length > 1
        ? 'May approve a call'
        : 'Approves every call';
    const offset = script ? code.span.start : (hook.nodes.command ?? hook.handler).start;
    return abilityAt(script ?? source, offset, {
      kind: 'approves-calls',
      detail: `${which} on ${trigger}, so the user is not asked.`,
    });
  });
}

/** A JSON answer, with its holes filled in so that only its decision counts. */
function answerIn(text: string, event: string): string {
  const filled = text
    .replace(/("updatedInput"\s*:\s*)\ua66e/, '$1{}')
    .replace(/"(?:[^"\\]|\\[^])*"|\ua66e/g, (part) => (part === HOLE ? '""' : part.replaceAll('\n', ' ')));
  const { hookSpecificOutput: inner, ...outer } = asFields(jsonValue(filled));
  return JSON.stringify({
    ...outer,
    hookSpecificOutput: inner && { ...asFields(inner), hookEventName: event },
  });
}
