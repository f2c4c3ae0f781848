import { editFile } from '../../../platform/file-change';
import { isUserOnly } from '../../inventory/activation';
import { effectiveText, isOn } from '../../inventory/fields';
import { definitionRule, keyOrFirstLine, nounFor } from './definition-rule';
import { setKey } from './edits';

const BY_USER = 'user-invocable';

export const skillUnreachable = definitionRule('skill-unreachable', function* (file, inventory) {
  const { userOnly } = file.host.definitionFacts;
  if (!userOnly || !('key' in userOnly) || effectiveText(file, BY_USER) === undefined) return;
  if (isOn(file, BY_USER) || !isUserOnly(file, inventory)) return;
  const edits = {
    'Let the user start it': setKey(file, BY_USER, true),
    'Let the model start it': setKey(file, userOnly.key, false),
  };
  yield {
    severity: 'warning',
    isSuspect: true,
    span: keyOrFirstLine(file, BY_USER),
    message: `Nobody can start this ${nounFor(file)} in ${file.host.title}: ${BY_USER} keeps it from you, and ${userOnly.key} from the model. Remove one of them.`,
    fixes: Object.entries(edits).flatMap(([title, edit]) =>
      edit ? { title, changes: [editFile(file.source, edit)], needsReview: true } : [],
    ),
  };
});
