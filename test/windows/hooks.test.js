// The installed scripts, started as their wired commands start them. The suite `portable` takes those through the shells.
import assert from 'node:assert/strict';
import { project } from './support.js';
import { jsonOf, loggedStepsOf, succeeds } from '../support/installed.js';
import { taskFiles } from '../support/workflow.js';
import { answer, callRecord, prompt, result, transcriptOf } from '../support/transcript.js';
import { linesOf } from '../support/entries.js';

const SETTINGS = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  copilot: '.github/hooks/tackle.json',
};

describe('the hook scripts on Windows', () => {
  let sandbox;
  before(async () => {
    sandbox = project({
      'src/a b.js': 'export function chargeCard() {}\r\n',
      ...taskFiles({ a: { title: 'Refund a payment', status: 'in-progress' } }),
    });
    await succeeds(sandbox.tackle('install', '--host', Object.keys(SETTINGS).join()));
  });

  async function fire(host, event, fields) {
    const wired = JSON.stringify(sandbox.readJson(SETTINGS[host]).hooks[event]);
    const [, script, args] = /(\.tackle\/hooks\/[\w-]+\.cjs)\S* ([\w -]+);/.exec(wired);
    // A terminal of VS Code starts the host with the drive in lower case.
    const cwd = sandbox.project.replace(/^./, (drive) => drive.toLowerCase());
    const input = JSON.stringify({ session_id: host, hook_event_name: event, cwd, ...fields });
    const { stdout, stderr } = await succeeds(
      sandbox.run(process.execPath, [script, ...args.split(' ')], { input }),
    );
    assert.equal(stderr, '');
    return stdout;
  }

  it('brief a new session on its task', async () => {
    assert.match(await fire('claude', 'SessionStart', { source: 'startup' }), /Refund a payment/);
  });

  for (const [host, [events, fields]] of Object.entries({
    claude: [
      ['PreToolUse', 'PostToolUse'],
      (file_path) => ({ tool_name: 'Read', tool_input: { file_path } }),
    ],
    codex: [
      ['PreToolUse', 'PostToolUse'],
      (path) => ({ tool_name: 'apply_patch', tool_input: { command: `*** Update File: ${path}\r\n` } }),
    ],
    gemini: [
      ['BeforeTool', 'AfterTool'],
      (file_path) => ({ tool_name: 'read_file', tool_input: { file_path } }),
    ],
    copilot: [
      ['PreToolUse', 'PostToolUse'],
      (path) => ({ timestamp: new Date(), tool_name: 'Read', tool_input: { path } }),
    ],
  }))
    it(`record a call of ${host}, with / in its path`, async () => {
      const call = { tool_use_id: 'a', tool_response: {}, ...fields(sandbox.path('src/a b.js')) };
      for (const event of events) await fire(host, event, call);
      assert.deepEqual(
        (await loggedStepsOf(sandbox)).map((step) => [step.host, step.status, step.files]),
        [[host, 'ok', ['src/a b.js']]],
      );
    });

  it('write a handoff from a transcript, whose folder is in another letter case', async () => {
    const cwd = sandbox.project.toLowerCase();
    const path = transcriptOf({ project: cwd }, 'other');
    const records = [
      prompt(0, 'Rename the card.'),
      callRecord(1, 't', 'Edit', { file_path: `${cwd}\\src\\a b.js` }),
      result(2, 't', 'Done.'),
      answer(3),
    ];
    sandbox.write({ [path]: linesOf(records.map((record) => ({ ...record, cwd }))) });
    const { steps } = await jsonOf(sandbox, 'activity --session other');
    assert.deepEqual(
      steps.flatMap(({ files = [] }) => files),
      ['src/a b.js'],
    );
    await fire('claude', 'Stop', { session_id: 'other', transcript_path: sandbox.path(path) });
    const { stdout } = await succeeds(sandbox.tackle('handoff', '--session', 'other'));
    assert.match(stdout, /Rename the card\.[^]*src\/a b\.js/);
  });
});
