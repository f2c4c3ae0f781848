import { memberOf, membersOf, type Member } from '../../../formats/tree';
import { fieldsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { isSameWord, nearest } from '../nearest';
import type { Problem } from '../rule';
import { mistakenToolsKey } from './agent-allowed-tools';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

/** Notes for people and catalogues, which look like keys of the host's but are not meant as such. */
const HARMLESS = new Set(['licence', 'license', 'metadata', 'compatibility']);

/** Other keys are left alone: authors keep all kinds of notes here, and the host does not mind. */
export const unknownKey = lenientRule('unknown-key', function* (file) {
  const { keys } = file.host.definitionFacts[file.kind];
  const reported = mistakenToolsKey(file);
  for (const member of membersOf(fieldsOf(file))) {
    if (keys.has(member.key) || HARMLESS.has(member.key) || member === reported) continue;
    const problem = nearMiss(file, member) ?? keyOfOtherKind(file, member);
    if (problem) yield problem;
  }
});

function nearMiss(file: Definition, { key, keySpan }: Member): Problem | undefined {
  const { keys } = file.host.definitionFacts[file.kind];
  const meant = nearest(key, keys.keys());
  // Beside the right key, it is there for some other tool.
  if (!meant || memberOf(fieldsOf(file), meant)) return undefined;
  return {
    severity: keys.get(meant)?.restricts && isSameWord(key, meant) ? 'error' : 'warning',
    isSuspect: keys.get(meant)?.valueType !== 'other',
    span: keySpan,
    message: `Unknown key ${key}: ${file.host.title} ignores it. Did you mean ${meant}?`,
    fixes: [respellFix(file, keySpan, key, meant)],
  };
}

function keyOfOtherKind({ host, kind }: Definition, { key, keySpan }: Member): Problem | undefined {
  const other = kind === 'skill' ? 'agent' : 'skill';
  if (!host.definitionFacts[other].keys.has(key)) return undefined;
  const advice =
    key === 'tools'
      ? 'A skill pre-approves tools with allowed-tools, and takes them away with disallowed-tools.'
      : 'Remove it.';
  return {
    severity: 'warning',
    isSuspect: host.definitionFacts[other].keys.get(key)?.restricts,
    span: keySpan,
    message: `${key} is a key of ${other}s only, so ${host.title} ignores it here. ${advice}`,
  };
}
