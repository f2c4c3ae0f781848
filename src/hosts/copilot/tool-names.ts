/** Under an event that is spelt with a capital, hooks see these tools by Claude Code's names. */
export const CLAUDE_NAMES = new Map(
  Object.entries({
    bash: 'Bash',
    powershell: 'Bash',
    view: 'Read',
    create: 'Write',
    edit: 'Edit',
    apply_patch: 'Edit',
    grep: 'Grep',
    rg: 'Grep',
    glob: 'Glob',
    web_fetch: 'WebFetch',
    web_search: 'WebSearch',
    ask_user: 'AskUserQuestion',
    task: 'Agent',
  }),
);

/** The host's own name for a tool. Of several that share Claude Code's name, it is the usual one. */
export function ownName(name: string): string {
  return [...CLAUDE_NAMES].find(([, other]) => other === name)?.[0] ?? name;
}
