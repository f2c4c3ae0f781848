import assert from 'node:assert/strict';
import { claudeCommand, toolResults } from '../../../support/claude.js';
import { bash, call } from '../../../support/model.js';
import { findingsIn } from '../../../support/rules.js';
import { Sandbox } from '../../../support/sandbox.js';
import { prove, SETTINGS } from './prove.js';

const RULES = [
  ...[
    '',
    5,
    '*',
    'B*',
    'Foo',
    'my_tool',
    'bash(ls)',
    'Bash',
    'Task',
    'KillShell',
    'BashOutput',
    'Bash, Read',
    'Bash (ls)',
  ],
  ...[
    'Bash(rm',
    'Bash()',
    'Bash(*)',
    'Bash(:*)',
    'Bash(a) x',
    'Bash(a(b)',
    'Bash(a:* b)',
    'Bash(ls:*)',
    'Bash(command:ls)',
  ],
  ...[
    'Read(a:*)',
    'Edit(a:*)',
    'Read(~/a/**)',
    'Write(a)',
    'Write(*)',
    'Write(**)',
    'Glob(a)',
    'Grep(a)',
    'NotebookEdit(a)',
  ],
  ...[
    'WebFetch(https://a.example)',
    'WebFetch(a.example)',
    'WebFetch(domain:a.example)',
    'WebFetch(*)',
    'WebSearch(a*)',
    'WebSearch(*)',
  ],
  ...[
    'mcp__*',
    'mcp__a',
    'mcp__a__*',
    'mcp__a(b)',
    'mcp__a__b(c)',
    'mcp__a__b(c:d)',
    'mcp__a__b(*)',
    'Skill(a:*)',
    'Agent(a)',
  ],
];
/** The doctor lists no more than these. */
const BATCH = 10;

describe('permission-rule, on Claude Code', () => {
  const denying = (rule) => ({ [SETTINGS]: { permissions: { deny: [rule] } } });

  it('a rule that is skipped denies nothing', () =>
    prove('permission-rule', 'error', {
      bad: denying('bash(touch:*)'),
      script: [bash('touch made')],
      works: ({ sandbox }) => !sandbox.has('made'),
    }));

  it('a path under Write denies nothing', () =>
    prove('permission-rule', 'warning', {
      bad: denying('Write(made)'),
      script: [call('Write', { file_path: 'made', content: '' })],
      works: (run) => toolResults(run)[0].is_error === true,
    }));

  for (const list of ['allow', 'deny'])
    it(`reports what the doctor does, under ${list}`, async () => {
      const [host, tackle] = [[], []];
      for (let start = 0; start < RULES.length; start += BATCH) {
        const rules = RULES.slice(start, start + BATCH);
        const sandbox = new Sandbox({ [SETTINGS]: { permissions: { [list]: rules } } });
        const { stdout } = await claudeCommand(sandbox, ['doctor']);
        for (const rule of rules) {
          if (stdout.includes(rule === 5 ? 'Non-string' : `"${rule}" was skipped`))
            host.push(`error ${rule}`);
          else if (stdout.includes(`rule "${rule}" `) || stdout.includes(`: ${rule} is not matched`))
            host.push(`warning ${rule}`);
        }
        for (const { severity, file, span } of findingsIn(sandbox))
          tackle.push(`${severity} ${JSON.parse(file.source.text.slice(span.start, span.end))}`);
      }
      assert.deepEqual(tackle, host);
    });
});
