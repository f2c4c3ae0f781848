import type { Porting } from '../porting';

/** What a read-only sandbox leaves an agent, by the names that hosts with such tools know. */
const READING_TOOLS = ['Read', 'Grep', 'Glob'];

export const porting: Porting = {
  limitsOf: (agent) => ({ tools: agent.sandbox_mode === 'read-only' ? READING_TOOLS : undefined }),
  limitKeys: (agent) => (agent.sandbox_mode === 'workspace-write' ? [] : ['sandbox_mode']),
  restraints: [
    'approval_policy',
    'default_permissions',
    'features',
    'hooks',
    'permissions',
    'sandbox_mode',
    'sandbox_workspace_write',
    'tools',
    'web_search',
  ],
  enforces: [],
  agentText: ({ name, description, instructions, onlyReads }) =>
    [
      `name = ${quoted(name)}`,
      `description = ${quoted(description)}`,
      // The session's own sandbox overrules this, so it is no limit to rely on.
      ...(onlyReads ? ['sandbox_mode = "read-only"'] : []),
      `developer_instructions = """\n${multiline(instructions)}\n"""`,
      '',
    ].join('\n'),
};

function quoted(text: string): string {
  return JSON.stringify(Buffer.from(text).toString()).replaceAll('\x7f', '\\u007f');
}

function multiline(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) =>
      quoted(line)
        .slice(1, -1)
        .replace(/\\(.)/g, (escape, character) =>
          character === '"' && !line.includes('"""') ? '"' : escape,
        ),
    )
    .join('\n');
}
