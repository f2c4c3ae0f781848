import { membersOf, plainValue } from '../../../formats/tree';
import { HOSTS } from '../../../hosts';
import { forHostsInUse, isUserOnly } from '../../inventory/activation';
import { factsOf, fieldsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { definitionRule } from './definition-rule';

/** A skill that is written for several hosts has such keys on purpose, so this is only a note, and only for hosts in use. */
export const keyUnheeded = definitionRule('key-unheeded', function* (file, inventory) {
  // In Tackle's own skills, it is nothing that the user could mend.
  if (file.kind !== 'skill' || file.source.text.includes('@tackle-version')) return;
  if (!forHostsInUse({ file }, inventory).some((each) => each.file.host === file.host)) return;
  for (const { key, keySpan, value } of membersOf(fieldsOf(file))) {
    if (factsOf(file).keys.has(key) || plainValue(value) === false) continue;
    const owner = Object.values(HOSTS).find((host) => host.definitionFacts.skill.keys.get(key)?.restricts);
    if (!owner) continue;
    const { userOnly } = owner.definitionFacts;
    const hides = userOnly && 'key' in userOnly && userOnly.key === key;
    if (hides && isUserOnly(file, inventory)) continue;
    const result = hides
      ? `the model may start this skill.${howToHide(file)}`
      : 'it restricts nothing there.';
    yield { severity: 'info', span: keySpan, message: `${file.host.title} ignores ${key}, so ${result}` };
  }
});

function howToHide({
  host: {
    definitionFacts: { userOnly },
  },
}: Definition): string {
  return userOnly && 'file' in userOnly
    ? ` To hide it, set ${userOnly.path.join('.')} to false in ${userOnly.file}.`
    : '';
}
