import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PipedSession, wiredCommands } from '../support/hooks.js';
import { installed, jsonOf, noticesOf, SETTINGS, stateOf, succeeds } from '../support/installed.js';
import { REPOSITORY, Sandbox } from '../support/sandbox.js';
import { commitAll, taskFile, taskText } from '../support/tasks.js';

const START = '.tackle/hooks/session-start.cjs';
const FILES = { 'a.js': 'function water() {}', [taskFile('t')]: taskText({ title: 'Water the ferns' }) };
const namesOn = (sandbox, event) =>
  wiredCommands(sandbox, event).map((command) => /hooks\/(.*); exit 0/.exec(command)[1].replace('"', ''));
const editHooks = (sandbox, change) => {
  const settings = sandbox.readJson(SETTINGS);
  change(settings.hooks);
  sandbox.write({ [SETTINGS]: settings });
};

describe('the scripts that share an event', () => {
  let sandbox;
  beforeEach(async () => (sandbox = await installed(FILES)));

  /** What the agent hears as a session starts, and the file that each Node process was started on. */
  async function start() {
    const log = sandbox.path('~/started');
    const spy = `require('fs').appendFileSync(${JSON.stringify(log)}, require('path').basename(process.argv[1]) + ' ')`;
    sandbox.write({ '~/spy.cjs': spy, '~/started': '' });
    const env = { NODE_OPTIONS: `--require ${sandbox.path('~/spy.cjs')}` };
    const [{ stdout }] = await new PipedSession(sandbox).fire('SessionStart', { source: 'startup' }, env);
    return [JSON.parse(stdout).hookSpecificOutput.additionalContext, sandbox.read(log).trim()];
  }

  it('answer together in one process, until a changed file calls for the indexer', async () => {
    commitAll(sandbox);
    sandbox.write({ 'notes.txt': '' });
    sandbox.edit('.tackle/hooks/context-start.cjs', (text) =>
      text.replace('waitSeconds: 1.5', 'waitSeconds: 40'),
    );
    await start();
    const [said, started] = await start();
    assert.match(said, /Water the ferns[^]*a\.js: water[^]*uncommitted work in 1 file/);
    assert.equal(started, 'run.cjs');
    sandbox.write({ 'a.js': 'function prune() {}' });
    assert.match((await start())[0], /a\.js: prune/);
  });

  it('are named Tackle where hooks are listed', async () => {
    const { stdout } = await sandbox.tackle('hooks', 'run', 'session-start');
    assert.match(stdout, /^Tackle on SessionStart/);
  });

  it('lose nothing to one that is broken, gone, or reads and exits by itself', async () => {
    const own = `const { source } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
      console.log(JSON.stringify({ hookSpecificOutput: { additionalContext: source } })); process.exit(0);`;
    sandbox.write({ '.tackle/hooks/context-start.cjs': own, '.tackle/hooks/workflow.cjs': '}' });
    assert.match((await start())[0], /Water the ferns[^]*\n\nstartup$/);
    assert.equal(await stateOf(sandbox, 'workflow'), 'broken');
    assert.match((await noticesOf(sandbox, 'failure'))[0].title, /^workflow\.cjs/);
    sandbox.remove(START);
    assert.equal((await start())[0], 'startup');
  });

  it('keep in a file what the host would cut off', async () => {
    const saying = (line) => (text) =>
      text.replace('tackle.replace(', `tackle.replace('${line}\\n'.repeat(1500), `);
    sandbox.edit(START, saying('one'));
    sandbox.edit('.tackle/hooks/workflow.cjs', saying('two'));
    const [said] = await start();
    assert.ok(said.length <= 10_000);
    const rest = sandbox.read(/goes on in (\S+)\./.exec(said)[1]);
    assert.equal(`${said}\n${rest}`.match(/^(one|two)$/gm).length, 3000);
  });

  it('are switched off one by one, in an entry that keeps its edits until a reset', async () => {
    const shipped = sandbox.read(SETTINGS);
    editHooks(sandbox, (hooks) => (hooks.Stop[0].hooks[0].timeout = 42));
    const edited = sandbox.readJson(SETTINGS);
    await succeeds(sandbox.tackle('disable', 'stop'));
    assert.deepEqual(namesOn(sandbox, 'Stop'), ['run.cjs claude context-stop']);
    await succeeds(sandbox.tackle('disable', 'context-stop'));
    assert.deepEqual(namesOn(sandbox, 'Stop'), []);
    for (const id of ['context-stop', 'stop']) await succeeds(sandbox.tackle('enable', id));
    assert.deepEqual(sandbox.readJson(SETTINGS), edited);
    await succeeds(sandbox.tackle('reset', 'stop'));
    assert.deepEqual(sandbox.readJson(SETTINGS), JSON.parse(shipped));
  });

  it('wait for an input that comes late on a non-blocking pipe', async () => {
    // Node makes a pipe non-blocking once it opens it as a stream.
    sandbox.write({ '~/open.cjs': 'process.stdin; process.stderr.write("ready")' });
    const input = JSON.stringify(new PipedSession(sandbox).payload('SessionStart'));
    const drive = async ({ stdin, stderr }) => {
      await new Promise((done) => stderr.once('data', done));
      stdin.write(input.slice(0, 9));
      await sleep(500);
      stdin.end(input.slice(9));
    };
    const args = ['--require', sandbox.path('~/open.cjs'), START, 'claude'];
    assert.match((await sandbox.run(process.execPath, args, { drive })).stdout, /Water the ferns/);
  });
});

describe('the entries of 0.1.0', () => {
  const read = (name) => JSON.parse(readFileSync(join(REPOSITORY, name), 'utf8'));

  it('become one for each event, but for those that the user has edited', async () => {
    const sandbox = new Sandbox(read('test/data/released/install-0.1.0.json'));
    editHooks(sandbox, (hooks) => (hooks.SessionStart[1].matcher = 'startup'));
    await sandbox.tackle('update');
    assert.deepEqual(
      ['SessionStart', 'UserPromptSubmit', 'Stop', 'PostToolBatch'].map((event) => namesOn(sandbox, event)),
      [
        ['run.cjs claude session-start workflow', 'context-start.cjs claude'],
        ['run.cjs claude prompt-submit workflow'],
        ['stop.cjs claude', 'run.cjs claude context-stop'],
        [],
      ],
    );
    assert.equal(sandbox.readJson(SETTINGS).hooks.SessionStart[1].matcher, 'startup');
    assert.deepEqual((await jsonOf(sandbox, 'update')).changes, []);
  });

  it('stay apart where Gemini CLI has switched one off by its name', async () => {
    const history = read('src/setup/components/template-history.json');
    const sandbox = new Sandbox();
    await succeeds(sandbox.tackle('install', '--host', 'gemini'));
    const [settings, lock] = ['.gemini/settings.json', '.tackle/lock.json'].map((name) =>
      sandbox.readJson(name),
    );
    settings.hooksConfig = { disabled: ['tackle-context-stop'] };
    settings.hooks.AfterAgent = ['stop', 'context-stop'].map((id) => {
      lock.components[id].wiring = '0.1.0';
      return { hooks: [history[`hook-templates/${id}.cjs`]['0.1.0'].wiring.gemini.AfterAgent] };
    });
    sandbox.write({ '.gemini/settings.json': settings, '.tackle/lock.json': lock });
    await succeeds(sandbox.tackle('update'));
    assert.deepEqual(
      sandbox.readJson('.gemini/settings.json').hooks.AfterAgent.map(({ hooks: [{ name }] }) => name),
      ['tackle-AfterAgent', 'tackle-context-stop'],
    );
  });
});
