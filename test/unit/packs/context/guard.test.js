import assert from 'node:assert/strict';
import { objectionToReader } from '../../../../src/packs/context/guard/read-only.ts';

const TACKLE = 'node "/my project/.claude/skills/tackle-search/../tackle.cjs"';
const objectionTo = (call) =>
  objectionToReader({
    provider: 'claude',
    projectPath: '/my project',
    payload: { cwd: '/my project', calls: [call] },
  });

describe("the read-only agent's guard", () => {
  it('passes the tools that read, and no other', () => {
    const tools = [
      'Read',
      'Grep',
      'Glob',
      'Write',
      'Edit',
      'NotebookEdit',
      'Agent',
      'PowerShell',
      'mcp__db__drop',
    ];
    assert.deepEqual(
      tools.filter((tool) => !objectionTo({ tool })),
      ['Read', 'Grep', 'Glob'],
    );
  });

  for (const command of [
    `${TACKLE} search 'where is $(it) > kept?' "rm -rf"`,
    `${TACKLE} callers total 2>&1 | head -50`,
    'git status --short && git diff HEAD~1 -- src/a.js',
    "git log --oneline -5; git grep -n 'a|b' 2>/dev/null",
    'grep -rn total src/*.js',
  ]) {
    it(`passes ${command}`, () => assert.equal(objectionTo({ tool: 'Bash', command }), undefined));
  }

  for (const command of [
    'rm a',
    'cat a > b',
    'cat a >> b',
    'cat a | tee b',
    'git status; touch a',
    'git status\ntouch a',
    'git status & touch a',
    'echo $(touch a)',
    'echo "`touch a`"',
    'cat <(touch a)',
    '(touch a)',
    'if true; then touch a; fi',
    'cat <<E\n$(touch a)\nE',
    'git commit -m x',
    'git stash',
    'git -c core.pager=x log',
    'git diff --output=a',
    'git diff --outp=a',
    'git grep -Otouch x',
    'git diff "--out"put=a',
    'git diff *',
    'git diff {--output=a,}',
    'GIT_EXTERNAL_DIFF=x git diff',
    'PATH=.; git status',
    `${TACKLE} structure`,
    `${TACKLE} task done a`,
    `${TACKLE} bench --yes x`,
    'node evil/tackle.cjs search x',
    'node -e 1',
    './cat a',
    'cat "unclosed',
  ]) {
    it(`denies ${JSON.stringify(command)}`, () =>
      assert.match(objectionTo({ tool: 'Bash', command }), /only reads/));
  }
});
