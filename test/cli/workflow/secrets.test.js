import assert from 'node:assert/strict';
import { snapshot } from '../../support/installed.js';
import { addTask, taskFile, taskText } from '../../support/tasks.js';
import { TOKEN, work, workflowProject } from '../../support/workflow.js';

const PASSWORD = ['Xk29', 'fLq8', 'Zr4T'].join('');
const SECRETS = [
  `postgres://app:${PASSWORD}@db.corp.net/x`,
  `works with DB_PASSWORD=${PASSWORD}, at last`,
  `password: ${PASSWORD}`,
  `DB_PASS=${PASSWORD}`,
  `Authorization: Bearer ${TOKEN.slice(4)}`,
  TOKEN,
];
const ORDINARY = [
  'Set SORT_KEY=created_at, SSH_KEY=~/.ssh/id_ed25519 and API_KEY=process.env.API_KEY,',
  'Skip files that start with -----BEGIN RSA PRIVATE KEY----- and warn.',
  'See http://localhost:3000?email=a@b.com and docker://node:20@sha256:1a2b',
  'Forgot password: 2FA-flow breaks, and password: min8chars.',
  'token: parse it as in 0123456789abcdef0123456789abcdef',
].join(' ');

describe('a secret in a task', () => {
  let sandbox;
  beforeEach(async () => (sandbox = await workflowProject({ config: 'mode: semi-auto\n' })));

  it('is refused by each command that would write it', async () => {
    const before = snapshot(sandbox.path('.tackle/tasks'));
    const commands = [
      ['add'],
      ['add', 'Title', '--notes'],
      ['update', 'a', '--title'],
      ['update', 'a', '--criterion'],
      ['block', 'a', '--reason'],
      ['done', 'a', '--notes'],
    ];
    for (const [index, command] of commands.entries()) {
      const { code, stderr } = await sandbox.tackle('task', ...command, SECRETS[index]);
      assert.deepEqual([code, stderr.includes('seems to hold a secret')], [1, true], SECRETS[index]);
    }
    assert.deepEqual(snapshot(sandbox.path('.tackle/tasks')), before);
  });

  it('is redacted from a failure wherever an update would be refused', async () => {
    for (const text of [...SECRETS, `['password' => '${PASSWORD}']`, `password:\n${PASSWORD}`]) {
      assert.equal((await sandbox.tackle('task', 'block', 'a', '--reason', text)).code, 1, text);
      const { stdout } = await sandbox.tackle('task', 'fail', 'a', '--reason', text);
      const written = stdout + JSON.stringify(snapshot(sandbox.path('.tackle')));
      assert.match(sandbox.read(taskFile('a')), /reason: .*\[redacted\]/);
      assert.ok(!written.includes(PASSWORD) && !written.includes(TOKEN.slice(4)), text);
    }
  });

  it('is not seen in ordinary words, which stay whole', async () => {
    const id = await addTask(sandbox, 'Rename CACHE_KEY=user_profile');
    await work(sandbox, id, { 'a.js': '' }, '--notes', ORDINARY);
    const commit = sandbox.git('log', '--patch', '-1');
    assert.ok(commit.includes(ORDINARY) && commit.includes('feat: rename CACHE_KEY=user_profile'));
  });

  it('is not seen in a title about passwords', async () => {
    const id = await addTask(sandbox, 'Password: validation');
    await work(sandbox, id, { 'a.js': '' });
    assert.match(sandbox.git('log', '--format=%s', '-1'), /password: validation/i);
  });

  it('stays out of the commit when it was typed in by hand', async () => {
    sandbox.write({ [taskFile('a')]: taskText({ title: `Try DB_PASSWORD=${PASSWORD}` }) });
    assert.match((await work(sandbox, 'a', { 'a.js': '' })).stdout, /Committed 1 file.*secrets inside/);
    assert.ok(!sandbox.git('log', '--patch').includes(PASSWORD));
  });
});
