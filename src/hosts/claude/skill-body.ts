import type { BodyFacts } from '../definition-facts';

/** The second form is a code span, in which a command is only text. */
const COMMAND = /```!\s*([^]*?)\n?```|(?<!`)`[^`\n]+`|(?<=^|\s)!`([^`]+)`/dg;
/** The host runs the programs that it knows to be read-only. These it does not. */
const NEVER_READ_ONLY = /^(npm|npx|pnpm|yarn|bun|bunx|uv|uvx|make|curl|wget)$/;

export const skillBody: BodyFacts = {
  // Not `\$1`, `$1k`, `$1.50`, `$1,000` or `awk '{ print $1 }'`.
  argument: /\$(?<!(?<!\\)\\\$)(\d)(?!\w|\.\d|,\d{3})(?<!awk\b.{0,200}\bprint +\$[^'}\n]{0,80})/g,
  commandsIn: (text) =>
    Array.from(/!`|`!/.test(text) ? text.matchAll(COMMAND) : []).flatMap(({ index, indices }) => {
      const [start, end] = indices?.[1] ?? indices?.[2] ?? [];
      return start === undefined || end === undefined ? [] : { opening: index, start, end };
    }),
  variables: ({ project, skill, plugin }) => ({
    CLAUDE_PROJECT_DIR: project,
    ...(skill && { CLAUDE_SKILL_DIR: skill }),
    ...(plugin && { CLAUDE_PLUGIN_ROOT: plugin }),
  }),
  needsApproval: ({ program = '', script, inline }) =>
    NEVER_READ_ONLY.test(program) || script !== undefined || inline !== undefined,
  allowKey: 'allowed-tools',
  allowSetting: ['permissions', 'allow'],
  ruleFor: (command) => `Bash(${command})`,
  allows: (rules, command) =>
    Array.from(rules.matchAll(/(?<![\w-])Bash\b(?:\(([^)*]*))?/g)).some(([, start = '']) =>
      plain(command).startsWith(plain(start.replace(/:$/, ''))),
    ),
};

function plain(command: string): string {
  return command
    .replace(/["'\\]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}
