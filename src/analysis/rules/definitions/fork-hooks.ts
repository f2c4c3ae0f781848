import { memberOf } from '../../../formats/tree';
import { fieldsOf, isFork } from '../../inventory/fields';
import { definitionRule } from './definition-rule';
import { moveHooksFixes } from './move-hooks';

export const forkHooks = definitionRule('fork-hooks', function* (file, inventory) {
  const table = memberOf(fieldsOf(file), 'hooks');
  if (!table || file.hooks.length === 0 || !isFork(file)) return;
  const home = file.place.plugin ? "the plugin's hooks/hooks.json" : 'the agent that runs it';
  yield {
    severity: 'error',
    span: table.keySpan,
    hooks: file.hooks,
    stops: true,
    shortMessage: "A forked skill's hooks never fire. Move it to the skill's agent.",
    message: `A forked skill's hooks do not fire in ${file.host.title}, so these never run. Move them to ${home}.`,
    fixes: moveHooksFixes(file, table, inventory),
  };
});
