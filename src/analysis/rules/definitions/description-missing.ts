import { memberOf } from '../../../formats/tree';
import { fieldsOf, isCommand, isOn, textOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { keyOrFirstLine, lenientRule, nounFor } from './definition-rule';
import { replaceFix } from './edits';

export const descriptionMissing = lenientRule('description-missing', function* (file) {
  const { problem, cutOff } = file.frontmatter;
  if (problem || cutOff || (textOf(file, 'description') ?? textOf(file, 'when_to_use'))) return;
  // Any other agent is dropped, which is an error of its own.
  if (file.kind === 'agent' && !file.place.plugin) return;
  const member = memberOf(fieldsOf(file), 'description');
  const warning = { severity: 'warning', span: keyOrFirstLine(file, 'description') } as const;
  if (member && member.value.type !== 'scalar') {
    const written = file.source.text.slice(member.value.start, member.value.end);
    yield {
      ...warning,
      message: `This description is a list or a table, not text, ${consequence(file)}. Put it in quotes.`,
      fixes: /^[[{].*$/.test(written)
        ? [replaceFix(file, 'Put the value in quotes', member.value, JSON.stringify(written))]
        : [],
    };
  } else if (!isCommand(file) && !isOn(file, 'disable-model-invocation')) {
    const message = `This ${nounFor(file)} has no description, ${consequence(file)}. Add one that says when to use it.`;
    yield { ...warning, message };
  }
});

function consequence({ host, kind, place }: Definition): string {
  if (kind === 'agent') return `so ${host.title} tells the model nothing but its name`;
  return place.plugin
    ? `so ${host.title} does not tell the model about it`
    : `so ${host.title} shows the model its first line instead`;
}
