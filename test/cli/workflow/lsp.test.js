import assert from 'node:assert/strict';
import { LanguageServer } from '../../support/language-server.js';
import { Sandbox } from '../../support/sandbox.js';
import { CONFIG } from '../../support/workflow.js';

describe('the language server, in the configuration', () => {
  let server;
  before(async () => (server = await LanguageServer.start(new Sandbox({ [CONFIG]: '' }))));
  after(() => server.stop());

  const OWN = 'actions:\n  mine:\n    run: echo {a, [b\n';
  for (const [marked, offered, not] of [
    ['‸', 'mode: ', 'enabled: '],
    ['mode:‸', ' semi-auto', 'mode: '],
    ['hooks:\r\n  # post-task:\r\n\r\n  pre‸', 'pre-commit: ', 'enabled: '],
    ['hooks:\n  post-task:\n    actions: [sync]\n    ‸', 'enabled: ', 'post-task: '],
    ['hooks:\n  post-task:\n    actions: [sync,\n      co‸]', 'commit', 'enabled: '],
    [`${OWN}hooks:\n  post-task:\n    actions:\n    - sync\n    - ‸`, 'mine', 'true'],
    ['hooks: {pre-task: {actions: [a, b], enabled: ‸}}', 'false', 'sync'],
    ['hooks: {pre-task: {enabled: true}, ‸}', 'on-error: ', 'enabled: '],
    [`${OWN}    ‸`, 'timeout: ', 'thresholds: '],
    ['actions:\n  audit-gate:\n    thresholds:\n      ‸: 1', 'secrets', 'run'],
    ['check:\n  rules:\n    hook-event: ‸', 'off', 'true'],
  ])
    it(`offers "${offered}" in ${JSON.stringify(marked)}`, async () => {
      const texts = (await server.askAt('completion', CONFIG, marked)).map(
        ({ textEdit }) => textEdit.newText,
      );
      assert.deepEqual([texts.includes(offered), texts.includes(not)], [true, false], texts.join());
    });

  it('explains hooks and actions on hover', async () => {
    const hover = async (marked) => (await server.askAt('hover', CONFIG, marked)).contents.value;
    assert.match(await hover('hooks:\n  post-‸story: {}\n'), /all of a story's tasks/);
    assert.match(
      await hover('hooks:\n  post-task:\n    actions: [sync, comm‸it]\n'),
      /Commits the task's files/,
    );
  });

  it('marks faults as they are typed, and a syntax error once', async () => {
    const marks = async (text) =>
      (await server.type(CONFIG, text)).map(({ range }) => server.textAt(CONFIG, range));
    assert.deepEqual(await marks('mode: fast\nhooks:\n  post-task:\n    actions: [sync, comit]\n'), [
      'fast',
      'comit',
    ]);
    assert.equal((await marks('mode: [\n')).length, 1);
  });
});
