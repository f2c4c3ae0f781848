import { memberOf } from '../../../formats/tree';
import { fieldsOf, isFork, textOf } from '../../inventory/fields';
import { guess } from '../hooks/support/fixes';
import { lenientRule, nounFor } from './definition-rule';
import { setKey } from './edits';

export const agentWithoutFork = lenientRule('agent-without-fork', function* (file) {
  const member = memberOf(fieldsOf(file), 'agent');
  if (file.kind !== 'skill' || !member || !textOf(file, 'agent') || isFork(file)) return;
  yield {
    severity: 'warning',
    isSuspect: true,
    span: member.keySpan,
    message: `agent needs context: fork. Without it, ${file.host.title} runs this ${nounFor(file)} in the main conversation. Add that, or remove agent.`,
    fixes: guess(file, 'Set context: fork', setKey(file, 'context', 'fork')),
  };
});
