import { membersOf } from '../../../formats/tree';
import { fieldsOf, namesAt } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { isSameWord, nearest } from '../nearest';
import type { Problem } from '../rule';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

const WILDCARD_OR_MCP = /^(\*$|mcp__)/;

export const unknownTool = lenientRule('unknown-tool', function* (file) {
  const { keys } = file.host.definitionFacts[file.kind];
  for (const { key } of membersOf(fieldsOf(file))) {
    const facts = keys.get(key);
    if (facts?.valueType === 'tools') yield* checkList(file, key, facts.restricts ?? false);
  }
});

function* checkList(file: Definition, key: string, restricts: boolean): Iterable<Problem> {
  const { title, hookFacts, definitionFacts } = file.host;
  const known = [...hookFacts.tools.keys(), ...definitionFacts.formerToolNames];
  const names = namesAt(file, key);
  const unknown = names
    .filter(({ text }) => !known.includes(text) && !WILDCARD_OR_MCP.test(text))
    .map((name) => {
      const meant = nearest(name.text, known);
      return { name, meant, isSlip: meant !== undefined && isSameWord(name.text, meant) };
    });
  const leavesNone = key === 'tools' && unknown.length === names.length;
  const outcome = leavesNone ? 'refuses to start an agent that is left with none' : `ignores it in ${key}`;
  for (const { name, meant, isSlip } of unknown) {
    const isRetired = definitionFacts.retiredToolNames?.includes(name.text);
    // Hosts add tools all the time, and one strange name among good ones does no harm.
    if (!meant && !leavesNone && !isRetired) continue;
    const otherwise = isRetired ? 'Remove it.' : 'Use its own names, such as Read and Bash.';
    const advice = meant ? `Did you mean ${meant}?` : otherwise;
    yield {
      severity: restricts && isSlip ? 'error' : 'warning',
      isSuspect: leavesNone || isSlip,
      span: name,
      message: `Unknown tool ${name.text}: ${title} ${outcome}. ${advice}`,
      fixes: meant ? [respellFix(file, name, name.text, meant)] : [],
    };
  }
}
