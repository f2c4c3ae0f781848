import { membersOf } from '../../../formats/tree';
import { fieldsOf } from '../../inventory/fields';
import { definitionRule } from './definition-rule';

export const pluginAgentKey = definitionRule('plugin-agent-key', function* (file) {
  if (file.kind !== 'agent' || !file.place.plugin) return;
  for (const { key, keySpan } of membersOf(fieldsOf(file))) {
    if (!file.host.definitionFacts.agent.keys.get(key)?.ignoredInPlugins) continue;
    const ignored = `${key} is ignored in a plugin's agent by ${file.host.title}`;
    const copy = `copy the agent to ${file.host.folder}/agents`;
    if (key === 'hooks' && file.hooks.length > 0) {
      const message = `${ignored}, so these never fire. Move them to the plugin's hooks/hooks.json, or ${copy}.`;
      const shortMessage = `${file.host.title} ignores the hooks of a plugin's agent.`;
      yield { severity: 'error', stops: true, span: keySpan, message, shortMessage, hooks: file.hooks };
    } else {
      yield {
        severity: 'warning',
        isSuspect: true,
        span: keySpan,
        message: `${ignored}. Remove it, or ${copy}.`,
      };
    }
  }
});
