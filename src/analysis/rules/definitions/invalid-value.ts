import { membersOf, type Tree } from '../../../formats/tree';
import type { KeyFacts } from '../../../hosts/definition-facts';
import { fieldsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { nearest } from '../nearest';
import { lenientRule } from './definition-rule';
import { respellFix } from './edits';

export const invalidValue = lenientRule('invalid-value', function* (file) {
  for (const { key, keySpan, value } of membersOf(fieldsOf(file))) {
    const facts = file.host.definitionFacts[file.kind].keys.get(key);
    const fault = facts && !(facts.ignoredInPlugins && file.place.plugin) && faultIn(file, key, value, facts);
    if (!fault) continue;
    const typed = textIn(value);
    const meant = nearest(typed, facts.values ?? []);
    yield {
      severity: 'warning',
      isSuspect: true,
      span: value.end > value.start ? value : keySpan,
      message: `Invalid ${key}: ${file.host.title} ${fault}.`,
      fixes: meant ? [respellFix(file, value, typed, meant)] : [],
    };
  }
});

/** What the host does with a value that it does not accept, and what it would accept. */
function faultIn(
  file: Definition,
  key: string,
  value: Tree,
  { valueType, values = [], orInteger }: KeyFacts,
): string | undefined {
  const typed = textIn(value);
  const isBlank = value.type === 'scalar' && typed === '';
  const isInteger = /^[1-9]\d*$/.test(typed);
  switch (valueType) {
    case 'switch': {
      const { on, off } = file.host.definitionFacts.switchWords;
      return [...on, ...off].includes(typed.toLowerCase())
        ? undefined
        : `reads it as false. Write true or false`;
    }
    case 'choice': {
      const isAccepted = orInteger
        ? isInteger || values.includes(typed.toLowerCase())
        : values.includes(typed);
      return isBlank || isAccepted ? undefined : `ignores it. Use one of ${values.join(', ')}`;
    }
    case 'count':
      return isBlank || isInteger ? undefined : 'ignores it. Use a whole number above 0';
    case 'tools':
      return key === 'tools' && (isBlank || value.type === 'object')
        ? 'gives this agent no tools at all. List their names, or remove the key to give it all'
        : undefined;
    default:
      return undefined;
  }
}

function textIn(value: Tree): string {
  return value.type === 'scalar' ? String(value.value ?? '') : '';
}
