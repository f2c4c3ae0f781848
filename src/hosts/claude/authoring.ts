import type { Authoring, ScriptLanguage } from '../authoring';

const MAKE_WORKTREE: Record<ScriptLanguage, string> = {
  node: [
    `const folder = require('node:path').join(process.env.CLAUDE_PROJECT_DIR, '.claude/worktrees', event.name);`,
    `if (!require('node:fs').existsSync(folder)) {`,
    "  const args = ['worktree', 'add', '-b', `worktree-${event.name}`, folder];",
    `  require('node:child_process').execFileSync('git', args);`,
    `}`,
    `console.log(folder);`,
  ].join('\n'),
  sh: [
    String.raw`name=$(printf %s "$event" | sed -n 's/.*"name": *"\([^"]*\)".*/\1/p')`,
    'folder="$CLAUDE_PROJECT_DIR/.claude/worktrees/$name"',
    '[ -d "$folder" ] || git worktree add -b "worktree-$name" "$folder" >&2 || exit 1',
    String.raw`printf '%s\n' "$folder"`,
  ].join('\n'),
  python: [
    'import os',
    'import subprocess',
    '',
    'folder = os.path.join(os.environ["CLAUDE_PROJECT_DIR"], ".claude", "worktrees", event["name"])',
    'if not os.path.isdir(folder):',
    '    args = ["git", "worktree", "add", "-b", "worktree-" + event["name"], folder]',
    '    subprocess.run(args, stdout=sys.stderr, check=True)',
    'print(folder)',
  ].join('\n'),
};

const ADVICE = new Map(
  Object.entries({
    PermissionRequest: [
      'To answer in place of the user, print this, with "allow" or "deny":',
      '  {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny"}}}',
    ],
    ...Object.fromEntries(
      ['PostToolUse', 'PostToolUseFailure', 'SubagentStart'].map((event) => [
        event,
        [
          'To tell the model something, print:',
          `  {"hookSpecificOutput": {"hookEventName": "${event}", "additionalContext": "Some text."}}`,
        ],
      ]),
    ),
    ...Object.fromEntries(
      ['SessionEnd', 'StopFailure', 'Notification', 'InstructionsLoaded', 'WorktreeRemove'].map((event) => [
        event,
        ['This event takes no answer. Act on it here: log, notify or clean up.'],
      ]),
    ),
  }),
);

export const authoring: Authoring = {
  skillFolderVariable: '${CLAUDE_SKILL_DIR}',
  moreTools: { shell: ['PowerShell', 'Monitor'], edit: ['NotebookEdit'] },
  answerAdvice: ADVICE,
  takeoverCode: MAKE_WORKTREE,
};
