import assert from 'node:assert/strict';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';

const CASES = '.tackle/tests/guards.yaml';
const FAULTY = '- call: Bsh(ls)\n  expect: denied\n- event: stop\n  expect: block\n  host: claude\n';

describe('a file of hook tests', () => {
  const sandbox = new Sandbox({ [CASES]: FAULTY, '.claude/settings.json': {} });
  let server;
  before(async () => (server = await LanguageServer.start(sandbox)));
  after(() => server.stop());

  for (const [marked, offered, not] of [
    ['- ‸', 'name: ', 'block'],
    ['- name: a\n  ex‸', 'expect: ', 'block'],
    ['- expect: ‸', 'block', 'name: '],
    ['- files:\r\n    a: b\r\n- call: Ba‸', 'Bash', 'Stop'],
    ['- name: a\n  event: ‸', 'Stop', 'Bash'],
    ['- hosts: [claude, ‸]', 'codex', 'name: '],
    ['- hosts:\n  - ‸', 'codex', 'name: '],
  ])
    it(`is offered "${offered}" in ${JSON.stringify(marked)}`, async () => {
      const texts = (await server.askAt('completion', CASES, marked)).map(({ textEdit }) => textEdit.newText);
      assert.deepEqual([texts.includes(offered), texts.includes(not)], [true, false], texts.join());
    });

  it('has its faults marked as they are typed, and in tackle check', async () => {
    const marks = (await server.type(CASES, FAULTY)).map(({ range }) => server.textAt(CASES, range));
    assert.deepEqual(marks.sort(), ['Bsh(ls)', 'denied', 'host', 'stop']);
    const { code, stdout } = await sandbox.tackle('check');
    assert.equal(code, 1);
    assert.match(stdout, /No host has an event "stop". Did you mean "Stop"\?/);
  });
});
