import type { Shape } from '../../hook-facts';
import { flag, object, oneOf, table, text, texts } from '../../shapes';

const all = (shape: Shape, ...keys: string[]): Record<string, Shape> =>
  Object.fromEntries(keys.map((key) => [key, shape]));

const COMMAND = object({ type: oneOf(['command']), command: text() }, ['type', 'command']);

export const settings = object({
  ...all(
    text(),
    '$schema',
    'agent',
    'apiKeyHelper',
    'awsAuthRefresh',
    'awsCredentialExport',
    'language',
    'model',
    'otelHeadersHelper',
    'outputStyle',
    'plansDirectory',
  ),
  ...all(
    flag(),
    'alwaysThinkingEnabled',
    'autoMemoryEnabled',
    'disableAllHooks',
    'enableAllProjectMcpServers',
    'fastMode',
    'includeCoAuthoredBy',
    'includeGitInstructions',
    'respectGitignore',
    'spinnerTipsEnabled',
  ),
  ...all(
    texts(),
    'allowedHttpHookUrls',
    'availableModels',
    'claudeMdExcludes',
    'companyAnnouncements',
    'disabledMcpjsonServers',
    'enabledMcpjsonServers',
    'httpHookAllowedEnvVars',
  ),
  ...all(table(), 'env', 'worktree'),
  ...all(COMMAND, 'fileSuggestion', 'statusLine'),
  attribution: { ...object({ commit: text(), pr: text() }), types: ['object', 'boolean'] },
  autoUpdatesChannel: oneOf(['latest', 'stable', 'rc']),
  cleanupPeriodDays: {
    types: ['number'],
    demand: {
      words: 'a whole number above 0',
      isMet: (value) => Number.isInteger(value) && Number(value) > 0,
    },
  },
  defaultShell: oneOf(['bash', 'powershell']),
  enabledPlugins: table({ types: ['boolean', 'array'] }),
  permissions: object({
    // A bad rule in these lists costs only itself.
    ...all({ types: ['array'] }, 'allow', 'ask', 'deny'),
    additionalDirectories: texts(),
    defaultMode: oneOf(['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan']),
    disableBypassPermissionsMode: oneOf(['disable']),
  }),
  sandbox: object({ enabled: flag() }),
  skillOverrides: table(oneOf(['on', 'name-only', 'user-invocable-only', 'off'])),
});
