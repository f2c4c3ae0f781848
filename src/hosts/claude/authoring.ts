import type { Authoring, ScriptLanguage } from '../authoring';
import type { EventFacts } from '../hook-facts';
import { markdown } from '../markdown';
import { hookFacts } from './hook-facts';

interface Starter {
  readonly comment: string;
  readonly readEvent: string;
  stopIfSet(flag: string): string;
  readonly block: string;
  readonly print: string;
  readonly tellUser: string;
  readonly makeWorktree: string;
}

const STARTERS: Record<ScriptLanguage, Starter> = {
  node: {
    comment: '//',
    readEvent: `const event = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));`,
    stopIfSet: (flag) => `if (event.${flag}) process.exit(0);`,
    block: `console.error('The reason.'); process.exit(2);`,
    print: `console.log('Some text.');`,
    tellUser: `console.log(JSON.stringify({ systemMessage: 'A note.' }));`,
    makeWorktree: [
      `const folder = require('node:path').join(process.env.CLAUDE_PROJECT_DIR, '.claude/worktrees', event.name);`,
      `if (!require('node:fs').existsSync(folder)) {`,
      "  const args = ['worktree', 'add', '-b', `worktree-${event.name}`, folder];",
      `  require('node:child_process').execFileSync('git', args);`,
      `}`,
      `console.log(folder);`,
    ].join('\n'),
  },
  sh: {
    comment: '#',
    readEvent: 'event=$(cat)',
    stopIfSet: (flag) => `if printf %s "$event" | grep -q '"${flag}": *true'; then exit 0; fi`,
    block: `echo 'The reason.' >&2; exit 2`,
    print: `echo 'Some text.'`,
    tellUser: `echo '{"systemMessage": "A note."}'`,
    makeWorktree: [
      String.raw`name=$(printf %s "$event" | sed -n 's/.*"name": *"\([^"]*\)".*/\1/p')`,
      'folder="$CLAUDE_PROJECT_DIR/.claude/worktrees/$name"',
      '[ -d "$folder" ] || git worktree add -b "worktree-$name" "$folder" >&2 || exit 1',
      String.raw`printf '%s\n' "$folder"`,
    ].join('\n'),
  },
  python: {
    comment: '#',
    readEvent: 'import json\nimport sys\n\nevent = json.load(sys.stdin.buffer)',
    stopIfSet: (flag) => `if event.get("${flag}"):\n    sys.exit(0)`,
    block: 'print("The reason.", file=sys.stderr); sys.exit(2)',
    print: 'print("Some text.")',
    tellUser: 'print(json.dumps({"systemMessage": "A note."}))',
    makeWorktree: [
      'import os',
      'import subprocess',
      '',
      'folder = os.path.join(os.environ["CLAUDE_PROJECT_DIR"], ".claude", "worktrees", event["name"])',
      'if not os.path.isdir(folder):',
      '    args = ["git", "worktree", "add", "-b", "worktree-" + event["name"], folder]',
      '    subprocess.run(args, stdout=sys.stderr, check=True)',
      'print(folder)',
    ].join('\n'),
  },
};

/** The events that take an answer which the facts about blocking and plain text do not describe. */
const OWN_ADVICE = new Map(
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
  scriptsFolder: 'hooks',
  skillFolderVariable: '${CLAUDE_SKILL_DIR}',
  skill: ({ name, description }) =>
    markdown(
      { name, description },
      'Write the steps to follow here. The model reads them when the skill starts.',
    ),
  agent: ({ name, description, tools = [] }) =>
    markdown(
      { name, description, ...(tools.length > 0 && { tools: tools.join(', ') }) },
      'Carry out the task that you are given, and report what you found or did.',
    ),
  script,
};

function script(name: string, language: ScriptLanguage): string {
  const starter = STARTERS[language];
  const event = hookFacts.events.get(name);
  const comment = (...lines: string[]): string =>
    lines.map((line) => `${starter.comment} ${line}`).join('\n');
  const paragraphs = [
    `${comment(`${name}: ${event?.description ?? 'A hook.'}`)}\n${starter.readEvent}`,
    event?.repeatFlag &&
      `${comment('Set once a hook has made the agent go on. Without this test it might never stop.')}\n${starter.stopIfSet(event.repeatFlag)}`,
    event?.takesOver ? starter.makeWorktree : comment(...(OWN_ADVICE.get(name) ?? advice(event, starter))),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function advice(event: EventFacts | undefined, { block, print, tellUser }: Starter): string[] {
  const lines = [
    ...(event?.blocks ? ['To block, give a reason and exit with 2:', `  ${block}`] : []),
    ...(event?.readsOutput ? ['To pass text on, print it:', `  ${print}`] : []),
  ];
  return lines.length > 0 ? lines : ['To show the user a note:', `  ${tellUser}`];
}
