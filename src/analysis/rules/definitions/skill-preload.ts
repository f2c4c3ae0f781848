import { editFile } from '../../../platform/file-change';
import { isUserOnly } from '../../inventory/activation';
import { activeOf } from '../../inventory/definitions';
import { namesAt } from '../../inventory/fields';
import { lenientRule } from './definition-rule';
import { setKey } from './edits';

export const skillPreload = lenientRule('skill-preload', function* (file, inventory) {
  const { userOnly } = file.host.definitionFacts;
  if (file.kind !== 'agent' || !userOnly || !('key' in userOnly)) return;
  const skills = activeOf('skill', file.host, inventory);
  for (const name of namesAt(file, 'skills')) {
    const skill = skills.get(name.text) ?? skills.get(`${file.place.plugin?.name ?? ''}:${name.text}`);
    if (!skill || !isUserOnly(skill, inventory)) continue;
    const edit = skill.place.scope === file.place.scope ? setKey(skill, userOnly.key, false) : undefined;
    yield {
      severity: 'warning',
      isSuspect: true,
      span: name,
      message: `${name.text} sets ${userOnly.key}, so ${file.host.title} starts this agent without that skill. Remove the key there, or the name here.`,
      fixes: edit && [
        {
          title: `Let the model use ${name.text}`,
          changes: [editFile(skill.source, edit)],
          needsReview: true,
        },
      ],
    };
  }
});
