import { memberOf, membersOf, type Member } from '../../../formats/tree';
import { fieldsOf } from '../../inventory/fields';
import type { Definition } from '../../inventory/model';
import { isSameWord } from '../nearest';
import { lenientRule } from './definition-rule';
import { replaceFix } from './edits';

/** The key with which an agent's author meant to limit its tools, where nothing else does. */
export function mistakenToolsKey(file: Definition): Member | undefined {
  if (file.kind !== 'agent' || memberOf(fieldsOf(file), 'tools')) return undefined;
  return membersOf(fieldsOf(file)).find(({ key }) => isSameWord(key, 'allowed-tools'));
}

export const agentAllowedTools = lenientRule('agent-allowed-tools', function* (file) {
  const member = mistakenToolsKey(file);
  if (!member) return;
  yield {
    severity: 'error',
    span: member.keySpan,
    message: `${member.key} is ignored in an agent, so ${file.host.title} gives this one all tools. An agent's key is tools.`,
    fixes: [replaceFix(file, 'Change to tools', member.keySpan, 'tools')],
  };
});
