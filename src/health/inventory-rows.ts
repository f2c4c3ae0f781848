import { basename } from 'node:path';
import { clip, oneLine } from '../base/text';
import { stringAt, treeAt } from '../base/tree';
import { locationOf } from '../inventory/item';
import type { Definition, Hook, InventoryFile } from '../inventory/model';
import type { Finding } from '../rules/rule';
import type { Remark, Row } from './model';
import { isError, remarkOf, type Verdicts } from './verdicts';

const MAX_NAME = 60;

/** A row for each hook, skill and agent, but for the files in `components`, which have rows of their own. */
export function inventoryRows(verdicts: Verdicts, components: ReadonlySet<string>): Row[] {
  return verdicts.inventory.files.flatMap((file) => [
    ...(file.kind === 'settings' || file.misplaced === 'other-hosts' || components.has(file.source.path)
      ? []
      : [definitionRow(file, verdicts)]),
    ...file.hooks
      .filter(({ script }) => !components.has(script ?? ''))
      .map((hook) => hookRow(file, hook, verdicts)),
  ]);
}

export function eventOf({ event, group }: Hook): string {
  const matcher = stringAt(group, 'matcher');
  return clip(oneLine(matcher ? `${event.key}(${matcher})` : event.key), MAX_NAME);
}

function definitionRow(file: Definition, verdicts: Verdicts): Row {
  const { kind, name, source, frontmatter, place } = file;
  const version = treeAt(frontmatter.root, 'version') ?? treeAt(frontmatter.root, 'metadata', 'version');
  return {
    ...judged(file, verdicts.onFile(file), verdicts.switchedOff(file, kind)),
    id: place.scope === 'user' ? `user:${name}` : name,
    kind,
    name,
    // As it is written: to YAML, 1.10 is the number 1.1.
    version: version
      ? clip(stringAt(version) ?? source.text.slice(version.start, version.end), MAX_NAME)
      : place.plugin?.version,
    path: source.path,
    location: locationOf({ file }),
    events: [],
  };
}

function hookRow(file: InventoryFile, hook: Hook, verdicts: Verdicts): Row {
  const { place, source } = file;
  const name = nameOf(hook);
  const owner = file.kind === 'settings' ? (place.plugin?.name ?? place.scope) : file.name;
  return {
    ...judged(file, verdicts.onHook(file, hook), verdicts.switchedOff(file, 'hook')),
    id: `${owner}:${hook.event.key}:${name}`,
    kind: 'hook',
    name,
    version: place.plugin?.version,
    path: hook.script ?? source.path,
    location: locationOf({ file, hook }),
    events: [file.kind === 'settings' ? eventOf(hook) : `${eventOf(hook)} in the ${file.kind} ${file.name}`],
  };
}

function nameOf({ script, command, launches, handler }: Hook): string {
  if (script) return basename(script);
  // The whole command could hold a token, and the tree ends up in screenshots.
  const programs =
    command === undefined ? [] : launches.flatMap(({ program }) => (program ? basename(program) : []));
  return (
    clip(oneLine([...new Set(programs)].join(', ')), MAX_NAME) ||
    `${stringAt(handler, 'type') ?? 'unnamed'} hook`
  );
}

function judged(
  { place }: InventoryFile,
  findings: readonly Finding[],
  off: Remark | undefined,
): Pick<Row, 'scope' | 'plugin' | 'state' | 'remarks'> {
  return {
    scope: place.scope,
    plugin: place.plugin?.name,
    state: off ? 'disabled' : findings.some(isError) ? 'broken' : 'healthy',
    remarks: off ? [off] : findings.map(remarkOf),
  };
}
