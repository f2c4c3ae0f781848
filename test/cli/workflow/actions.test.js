import assert from 'node:assert/strict';
import { jsonOf, succeeds } from '../../support/installed.js';
import { tasks } from '../../support/tasks.js';
import {
  actionOf,
  AS_AGENT,
  CONFIG,
  hooksOf,
  runsOf,
  statusesOf,
  TOKEN,
  trackStructure,
  work,
  workflowProject,
} from '../../support/workflow.js';

const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
const tangle = (name) =>
  `export function ${name}(n) {\n${Array.from({ length: 45 }, (_, index) => `  if (n === ${index}) return ${index};\n`).join('')}}\n`;
const story = (id) => ({ [`s${id}`]: { type: 'story' }, [id]: { story: `s${id}` } });

describe('workflow actions', () => {
  it("name open blockers and anyone's fitting skills as a task starts, and the next task as it is blocked", async () => {
    const sandbox = await workflowProject({
      board: {
        a: { title: 'Add a PDF export for invoices', 'blocked-by': 'b' },
        b: { priority: 'low' },
        c: { priority: 'high', story: 's' },
        s: { type: 'story' },
        d: {},
      },
      files: {
        '~/.claude/skills/pdf/SKILL.md': skill('pdf', 'Reads and writes PDF files.'),
        '.claude/skills/billing/SKILL.md': skill('billing', 'How an invoice is made and exported.'),
        '.claude/skills/deploy/SKILL.md': skill(
          'deploy',
          'Use to add a release and export it to production.',
        ),
      },
    });
    assert.match(
      (await sandbox.tackle('task', 'start', 'a')).stdout,
      /still open: b "b"\.\n.*may help: (pdf, billing|billing, pdf)\.\n$/,
    );
    assert.match(
      (await sandbox.tackle('task', 'block', 'a', '--reason', 'No fonts')).stdout,
      /notify: a .* is blocked.*No fonts\n.*not blocked is c /,
    );
    assert.match((await sandbox.tackle('task', 'block', 's', '--by', 'b')).stdout, /not blocked is d /);
    assert.deepEqual([(await statusesOf(sandbox)).c, (await tasks(sandbox, 'next'))[0].id], ['blocked', 'd']);
    assert.match((await sandbox.tackle('task', 'block', 'b', '--by', 'c')).stderr, /cycle/);
    assert.deepEqual(await hooksOf(sandbox), ['pre-task', 'on-blocker', 'on-blocker']);
  });

  it('sync the structure, suggest a spike for doubt and a note for a spike, and skip commands that a project lacks', async () => {
    const sandbox = await workflowProject({
      board: { ...story('a'), b: { type: 'spike' }, c: {} },
      files: { 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } },
    });
    const { stdout } = await work(
      sandbox,
      'a',
      { 'src/tax.js': 'export const rate = 1;\n' },
      '--notes',
      "I'm not sure that this scales",
    );
    assert.match(stdout, /uncertain \("not sure"\).*--type spike/);
    assert.deepEqual(sandbox.readJson('.tackle/STRUCTURE.json').modules['src/tax.js'].exports, ['rate']);
    assert.equal((await actionOf(sandbox, 'test')).status, 'skipped');
    assert.match((await work(sandbox, 'b')).stdout, /capture-knowledge: Write a doc/);
    assert.doesNotMatch(
      (await work(sandbox, 'c', {}, '--notes', 'No open questions; nothing unclear.')).stdout,
      /Workflow/,
    );
  });

  it('gate a story on secrets and on new severe findings, not on old or moved ones', async () => {
    const sandbox = await workflowProject({
      config: 'mode: semi-auto\n',
      board: { ...story('a'), ...story('b'), ...story('c') },
      files: { 'old.js': tangle('old'), 'far.js': tangle('far'), 'elsewhere.js': `const t = '${TOKEN}';\n` },
    });
    await tasks(sandbox, 'start', 'a');
    sandbox.git('mv', 'far.js', 'near.js');
    await succeeds(work(sandbox, 'a', { 'old.js': `// Moved down.\n${tangle('old')}` }));
    assert.match((await actionOf(sandbox, 'mini-audit')).message, /2 high/);

    assert.match(
      (await work(sandbox, 'b', { 'new.js': tangle('fresh') })).stdout,
      /PAUSED.*1 new high-severity finding.*new\.js:1/,
    );
    assert.equal((await work(sandbox, 'b')).code, 1, 'A second try does not make a finding old.');
    sandbox.edit(CONFIG, (text) => `${text}actions:\n  audit-gate:\n    thresholds: {high: 1}\n`);
    await succeeds(work(sandbox, 'b'));

    const { stdout } = await work(sandbox, 'c', { 'key.js': `const t = '${TOKEN}';\n` });
    assert.match(stdout, /PAUSED.*1 secret, where none may pass \(key\.js:1\)/);
    assert.ok(!(stdout + JSON.stringify(await runsOf(sandbox))).includes(TOKEN));
  });

  it('gate on a secret in a vendor folder only if it is new', async () => {
    const secret = `const t = '${TOKEN}';\n`;
    const sandbox = await workflowProject({
      config: 'mode: semi-auto\n',
      board: { ...story('a'), ...story('b') },
      files: { 'vendor/old.js': secret },
    });
    await succeeds(work(sandbox, 'a', { 'vendor/old.js': `// Patched.\n${secret}` }));
    assert.match((await actionOf(sandbox, 'mini-audit')).message, /1 high.*Checked for secrets only: vendor/);
    const { stdout } = await work(sandbox, 'b', { 'vendor/new.js': secret });
    assert.match(stdout, /PAUSED.*1 secret, where none may pass \(vendor\/new\.js:1\)/);
  });

  it('lint before a commit through the git hook, which only a critical failure stops', async () => {
    const sandbox = await workflowProject({
      config: 'mode: semi-auto\n',
      files: { Makefile: 'lint:\n\t@echo Untidy; false\n' },
    });
    await succeeds(sandbox.tackle('install', '--lint'));
    await trackStructure(sandbox);
    const commit = () => sandbox.run('git', ['commit', '--all', '--allow-empty', '-m', 'By hand']);
    assert.match((await succeeds(commit())).stderr, /lint \(failed\).*\n +Untidy/);

    const { stdout } = await work(sandbox, 'a', { 'a.js': 'export const a = 1;\n' });
    assert.match(stdout, /Committed 1 file[^]*Untidy/);
    assert.match(sandbox.git('show', 'HEAD:.tackle/STRUCTURE.json'), /a\.js/);
    assert.equal(sandbox.git('diff', '--cached'), '');

    sandbox.edit(CONFIG, (text) => `${text}    critical: true\n`);
    const { code, stderr } = await commit();
    assert.deepEqual([code, /PAUSED in pre-commit/.test(stderr)], [1, true]);
    const refused = await work(sandbox, 'a', { 'b.js': '' }, AS_AGENT);
    assert.match(
      refused.stdout,
      /^a +blocked[^]*\nPAUSED in post-task.*pre-commit's lint failed.*\n.*Stop now.*\n$/,
    );
    assert.equal(refused.code, 1);
    await sandbox.tackle('hooks', 'toggle', 'pre-commit');
    await succeeds(commit());
    assert.equal(
      (await jsonOf(sandbox, 'hooks list')).hooks.find(({ hook }) => hook === 'pre-commit').enabled,
      false,
    );
  });
});
