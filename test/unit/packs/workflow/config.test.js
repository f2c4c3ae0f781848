import assert from 'node:assert/strict';
import { Disk } from '../../../../src/platform/disk.ts';
import { readPreferences } from '../../../../src/packs/tasks/project-texts.ts';
import { saveSetting } from '../../../../src/packs/workflow/config/edit.ts';
import { formatFault, parseConfig, readConfig } from '../../../../src/packs/workflow/config/parse.ts';
import { Sandbox } from '../../../support/sandbox.js';
import { CONFIG } from '../../../support/workflow.js';

const CLEAN =
  'mode: semi-auto\nhooks:\n  post-task:\n    actions: [sync, my-action]\n  pre-commit:\n    enabled: false\nactions:\n  my-action:\n    run: ./a.sh\n    timeout: 30\n';
const configOf = (content) =>
  readConfig({ project: new Sandbox({ [CONFIG]: content }).project, disk: new Disk() });

describe("the workflow's configuration", () => {
  for (const [name, content] of Object.entries({
    'a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    'bare carriage returns': CLEAN.replaceAll('\n', '\r'),
    'capitals, underscores and "no"': CLEAN.replace('mode: semi-auto', 'Mode: Semi_Auto')
      .replace('pre-commit', 'PRE_COMMIT')
      .replace('false', 'no'),
    'blank lines and the keys of others': `---\n\npreferences: terse\ncheck: {}\n${CLEAN.replaceAll('\n', '\n\n')}`,
  }))
    it(`reads the same with ${name}`, () => {
      assert.deepEqual(configOf(content), { ...configOf(CLEAN), mode: 'semi-auto', faults: [] });
    });

  for (const [text, expected] of [
    ['mode: [auto]', /:1: mode must be one of/],
    ['\nhoks: {}', /:2: .*Did you mean hooks/],
    ['hooks:\npre-commit:\n  enabled: false', /:2: .*indented below hooks/],
    ['actions:\nlint:\n  critical: true', /:2: .*indented below actions/],
    ['actions:\n  mine:\n    run: a\ncritical: true', /:4: .*indented below an action/],
    ['hooks: {}\nhooks: {}', /:2: hooks is set twice/],
    ['hooks:\n  pre-task:\n    enable: false', /:3: pre-task has no enable/],
    ['hooks:\n  pre-task: false', /:2: pre-task must be made of/],
    ['hooks:\n  pre-task:\n    actions: sync', /:3: actions must be a list/],
    ['hooks:\n  pre-task:\n    actions:\n      - constructor', /:4: There is no action constructor/],
    ['actions:\n  mine:\n    critical: true', /:2: mine .* needs a command/],
    ['actions:\n  test:\n    timeout: 30s', /:3: timeout must be a number/],
    ['actions:\n  audit-gate:\n    thresholds: {high: -1}', /:3: high must be a whole number/],
    ['mode: auto\n\thooks: {}', /not valid YAML/],
    [`# ${'x'.repeat(70_000)}`, /limit of 64 KB/],
  ])
    it(`reports ${JSON.stringify(text.slice(0, 60))}`, () => {
      assert.match(parseConfig({ path: CONFIG, text }).faults.map(formatFault).join(), expected);
    });

  it("keeps the user's name for an action, and a # in a command or a preference", () => {
    const text =
      'hooks:\n  post-task: {actions: [tell-slack, Sync]}\nactions:\n  tell_Slack:\n    run: tell "in #dev" # Loud\n' +
      'Preferences:\n  - Cite issues as #12\n  - colour: #fff\n';
    const { hooks, actions, faults } = configOf(text);
    assert.deepEqual(
      [hooks.get('post-task').actions, actions.get('tell_Slack').run, faults],
      [['tell_Slack', 'sync'], 'tell "in #dev"', []],
    );
    assert.deepEqual(readPreferences(new Sandbox({ [CONFIG]: text }).path(CONFIG)), [
      'Cite issues as #12',
      'colour: #fff',
    ]);
  });

  it('takes a command as text, whatever it holds and however its key is spelt', () => {
    const command = 'eslint a, b # c: d';
    for (const text of ['', 'Actions: {lint: {timeout: 5}}\n', 'actions:\n  LINT:\n']) {
      const sandbox = new Sandbox({ [CONFIG]: text });
      saveSetting(sandbox.project, ['actions', 'lint', 'run'], command);
      const { actions } = parseConfig({ path: CONFIG, text: sandbox.read(CONFIG) });
      assert.equal(actions.get('lint').run, command);
    }
  });

  it('is left alone if it has a fault, or if an anchor shares the setting', () => {
    for (const text of [
      'mode: fast\n',
      'hooks:\n  pre-task: &same\n    enabled: true\n  on-error: *same\n',
    ]) {
      const sandbox = new Sandbox({ [CONFIG]: text });
      assert.throws(
        () => saveSetting(sandbox.project, ['hooks', 'pre-task', 'enabled'], false),
        /Nothing was written|by hand/,
      );
      assert.equal(sandbox.read(CONFIG), text);
    }
  });
});
