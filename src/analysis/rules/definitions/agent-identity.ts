import { basename } from 'node:path';
import { memberOf, stringAt } from '../../../formats/tree';
import { faultInName, fieldsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { fix, guess } from '../hooks/support/fixes';
import type { Problem } from '../rule';
import { keyOrFirstLine, lenientRule, lossOf } from './definition-rule';
import { setKey } from './edits';

export const agentIdentity = lenientRule('agent-identity', function* (file) {
  const { block, problem, cutOff } = file.frontmatter;
  // A plugin's agent needs neither key.
  if (file.kind !== 'agent' || file.place.plugin || problem || cutOff) return;
  if (!block) {
    yield dropped(
      file,
      'name',
      'it has no frontmatter. Start it with a name and a description between two --- lines.',
    );
    return;
  }
  const name = stringAt(fieldsOf(file), 'name');
  const fault = name && faultInName(name, file);
  if (!name) {
    const fixes = fix(...naming(file, basename(file.source.path, '.md')));
    yield { ...lacks(file, 'name', 'Add one, such as the file name.'), fixes };
  } else if (fault) {
    const fixes = guess(...naming(file, name));
    yield { ...dropped(file, 'name', `a name ${fault}.`), fixes };
  }
  if (!stringAt(fieldsOf(file), 'description'))
    yield lacks(file, 'description', 'Add one that says when to hand work to it.');
});

function lacks(file: Definition, key: string, advice: string): Problem {
  const value = memberOf(fieldsOf(file), key)?.value;
  const isBlank = !value || (value.type === 'scalar' && (value.value ?? '') === '');
  return dropped(
    file,
    key,
    isBlank ? `it has no ${key}. ${advice}` : `its ${key} is not text. Put it in quotes.`,
  );
}

function dropped(file: Definition, key: string, reason: string): Problem {
  return { severity: 'error', span: keyOrFirstLine(file, key), message: `${lossOf(file)}: ${reason}` };
}

function naming(file: Definition, wanted: string): Parameters<typeof fix> {
  const name = wanted
    .replaceAll(':', '-')
    .replace(/^-+/, '')
    .slice(0, file.host.definitionFacts.maxAgentName);
  return [file, `Name it ${name}`, setKey(file, 'name', name)];
}
