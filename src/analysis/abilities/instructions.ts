// What the text of a skill or agent has the host or the model run.
import { dirname } from 'node:path';
import { summarize } from '../../formats/script/summarize';
import type { Host } from '../../hosts/host';
import type { Disk } from '../../platform/disk';
import type { Source } from '../../platform/text';
import { abilityAt, quoted, type Ability } from './ability';
import { hostIn, statementsOf } from './actions';
import type { Command, Setting } from './follower';
import type { Reading } from './hooks';

/** At the start of a line or of a code span, with the lines that continue it. */
const SHOWN_COMMAND =
  /(?<=^[ \t]{0,12}(?:\$ |\w{1,40}=\$\()?|(?<!!)`)(?:curl|wget|cat) (?:[^\n`\\]|\\[^]){1,2000}/gm;

/** The commands that a host runs as it loads a skill. `bodyStart` is where its frontmatter ends. */
export function inlineCommands(host: Host, source: Source, bodyStart: number): Command[] {
  const { text } = source;
  const found = host.definitionFacts.body?.commandsIn(' '.repeat(bodyStart) + text.slice(bodyStart)) ?? [];
  return found.map(({ start, end }) => ({
    line: text.slice(start, end),
    source,
    spanOf: (part) => (part ? { start: start + part.start, end: start + part.end } : { start, end }),
  }));
}

export function inlineAbilities(reading: Reading, bodyStart: number): Ability[] {
  const { host, source, follower, shell, folders } = reading;
  const filled = host.definitionFacts.body?.variables({
    project: folders.project,
    skill: dirname(source.path),
    plugin: folders.root,
  });
  return inlineCommands(host, source, bodyStart).map((command) => {
    follower.follow(command, { folders, shell: { ...shell, variables: { ...shell.variables, ...filled } } });
    const detail = `As ${host.title} loads it, runs ${quoted(String(command.line))}`;
    return abilityAt(source, command.spanOf().start, { kind: 'runs-unasked', detail });
  });
}

/** The commands that it shows the model, as far as they name a host or a file of secrets. */
export function shownAbilities(source: Source, disk: Disk, { shell, folders }: Setting): Ability[] {
  return Array.from(source.text.matchAll(SHOWN_COMMAND)).flatMap(({ 0: written, index }) => {
    const line = written
      .replace(/<[\w -]+>/g, '$X')
      .replace(/\)\s*$/, (end) => (written.includes('(') ? end : ''));
    // A quoted body may go on over further lines.
    const closed = line.split("'").length % 2 === 0 ? `${line}'` : line;
    const { actions = [] } = summarize(closed.replaceAll('\r', ''), { disk, shell, tracksActions: true });
    return actions
      .filter((action) => !action.at.script)
      .filter((action) => (action.kind === 'contacts' ? isRemote(action.address) : action.kind === 'reads'))
      .flatMap((action) => statementsOf(action, folders))
      .map(({ kind, detail }) =>
        abilityAt(source, index, {
          kind,
          detail: `Its text has a command that ${detail.charAt(0).toLowerCase()}${detail.slice(1)}`,
        }),
      );
  });
}

const isRemote = (address: string): boolean => !/^(localhost|127\.|0\.0\.0\.0|$)/.test(hostIn(address) ?? '');
