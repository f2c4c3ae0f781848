import assert from 'node:assert/strict';
import { chmodSync, statSync } from 'node:fs';
import { installed, jsonOf, PRE_HOOK, SETTINGS } from '../support/installed.js';
import { LanguageServer } from '../support/language-server.js';
import { executable, Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const SKILL = '.claude/skills/look/SKILL.md';
const AGENT = '.claude/agents/reader.md';
const front = (yaml) => `---\n${yaml}\n---\nBody.\n`;
const runs = (command) =>
  JSON.stringify(
    { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } },
    null,
    2,
  );
const FILES = {
  [SKILL]: front('description: Looks.\ncontext: fork\nagent: reader'),
  [AGENT]: front('name: reader\ndescription: Reads *only*.'),
  [SETTINGS]: runs('"$CLAUDE_PROJECT_DIR/guard"'),
  guard: executable('#!/bin/sh\n'),
};

describe('tackle lsp --stdio', () => {
  let sandbox, server;
  const start = async (given, options) => (server = await LanguageServer.start((sandbox = given), options));
  const reports = (name, rules) => eventually(() => assert.deepEqual(server.rulesIn(name), rules));
  afterEach(() => server.stop());

  describe('diagnostics', () => {
    beforeEach(() => start(new Sandbox(FILES)));

    it('follow unsaved text to the exact range, after emoji and CRLF too, with a fix that clears them', async () => {
      assert.deepEqual(await server.type(SETTINGS), []);
      const text =
        '{\r\n"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo 😀"}], "matcher": "bash"}]}}';
      const diagnostic = (await server.type(SETTINGS, text)).find(({ severity }) => severity === 1);
      assert.match(server.textAt(SETTINGS, diagnostic.range), /^"?bash"?$/);
      const [{ edit }] = await server.ask('codeAction', SETTINGS, {
        range: diagnostic.range,
        context: { diagnostics: [] },
      });
      assert.equal(server.edited(SETTINGS, edit.documentChanges[0].edits), text.replace('"bash"', '"Bash"'));
    });

    it('come for a file that is not open when its script or agent changes or vanishes', async () => {
      sandbox.write({ guard: '#!/bin/sh\nif then\n' });
      await reports(SETTINGS, ['script-syntax']);
      sandbox.remove('guard');
      sandbox.remove(AGENT);
      await reports(SETTINGS, ['script-missing']);
      await reports(SKILL, ['unknown-agent']);
      sandbox.write(FILES);
      await reports(SETTINGS, []);
      await reports(SKILL, []);
    });

    it('come for a skill while its agent is being renamed, and go when that is not saved', async () => {
      await server.type(AGENT, front('name: another\ndescription: Reads.'));
      await reports(SKILL, ['unknown-agent']);
      await server.connection.sendNotification('textDocument/didClose', {
        textDocument: { uri: server.uri(AGENT) },
      });
      await reports(SKILL, []);
    });

    it('go by the same configuration as the CLI', async () => {
      sandbox.remove('guard');
      sandbox.write({ [SKILL]: `\n${FILES[SKILL]}` });
      await reports(SKILL, ['frontmatter-fence']);
      sandbox.write({
        '.tackle/hooks.yaml':
          'check:\n  ignore: [.claude/skills]\n  rules:\n    script-missing: warning\n    no-such: off\n',
      });
      await reports(SKILL, []);
      const { findings } = await jsonOf(sandbox, 'check');
      const shown = [...server.published.values()]
        .flat()
        .map(({ code, range, severity }) => [code, range.start.line + 1, ['', 'error', 'warning'][severity]]);
      assert.deepEqual(
        shown.sort(),
        findings.map(({ rule, line, severity }) => [rule, line, severity]).sort(),
      );
      assert.equal(shown.length, 2);
    });

    it("come for a plugin's repository and the user's own files, and not for other Markdown", async () => {
      const broken = `\n${front('name: a\ndescription: Does.')}`;
      const files = {
        'p/hooks/hooks.json': runs('"${CLAUDE_PLUGIN_ROOT}/gone.sh"'),
        'p/commands/a.md': broken,
        '~/.claude/agents/a.md': broken,
        'docs/a.md': broken,
      };
      sandbox.write({ ...files, 'p/.claude-plugin/plugin.json': { name: 'p' } });
      const errors = [];
      for (const name of Object.keys(files))
        errors.push(
          (await server.type(name)).filter(({ severity }) => severity === 1).map(({ code }) => code),
        );
      assert.deepEqual(errors, [['script-missing'], ['frontmatter-fence'], ['frontmatter-fence'], []]);
    });

    it('have fixes that refuse a read-only file', async () => {
      const text = runs('true').replace(/"(\w+)": \[/, '"stop": [');
      sandbox.write({ [SETTINGS]: text });
      chmodSync(sandbox.path(SETTINGS), 0o444);
      const [{ range }] = await server.type(SETTINGS);
      const [{ command }] = await server.ask('codeAction', SETTINGS, { range, context: { diagnostics: [] } });
      await assert.rejects(
        server.connection.sendRequest('workspace/executeCommand', command),
        /is read-only/,
      );
      assert.equal(sandbox.read(SETTINGS), text);
    });

    it('have fixes that mend a script on disk', async () => {
      sandbox.remove('guard');
      sandbox.write({ guard: '#!/bin/sh\r\ntrue\r\n' });
      for (
        let [diagnostic] = await server.type(SETTINGS), left = 2;
        diagnostic && left--;
        [diagnostic] = await server.type(SETTINGS)
      ) {
        const [{ command }] = await server.ask('codeAction', SETTINGS, {
          range: diagnostic.range,
          context: { diagnostics: [] },
        });
        await server.connection.sendRequest('workspace/executeCommand', command);
      }
      assert.deepEqual(
        [sandbox.read('guard'), statSync(sandbox.path('guard')).mode & 0o100],
        ['#!/bin/sh\ntrue\n', 0o100],
      );
    });
  });

  describe('completion, hover and definition', () => {
    beforeEach(() => start(new Sandbox(FILES)));
    const hooks = (json) => `{"hooks": {${json}}}`;

    for (const [name, marked, label, result] of [
      [SKILL, front('description: Looks.\nallo‸'), 'allowed-tools', 'allowed-tools: \n'],
      [SKILL, front('agent: ‸'), 'reader', 'agent: reader'],
      [SKILL, front('agent: Ex‸').replaceAll('\n', '\r\n'), 'Explore', 'agent: Explore\r\n'],
      [SKILL, front('model:‸'), 'sonnet', 'model: sonnet'],
      [AGENT, front('tools: Read, Gr‸'), 'Grep', 'tools: Read, Grep'],
      [AGENT, front('tools:\n- Read\n- ‸'), 'Glob', '- Glob'],
      [AGENT, front('skills:\n  - ‸'), 'look', '  - look'],
      [AGENT, front('hooks:\n  Pre‸'), 'PreToolUse', '  PreToolUse: '],
      [AGENT, front('hooks:\n  PreToolUse:\n    - matcher: Edit|‸'), 'Write', 'Edit|Write'],
      [
        AGENT,
        front('hooks:\n  Stop:\n    - hooks:\n        - type: command\n          ti‸'),
        'timeout',
        '  timeout: ',
      ],
      [SETTINGS, hooks('"Sess‸"'), 'SessionStart', '{"SessionStart"}'],
      [SETTINGS, hooks('‸'), 'Stop', '{"Stop": }'],
      [SETTINGS, hooks('"SessionStart": [{"matcher": "‸"}]'), 'resume', '"resume"'],
      [SETTINGS, hooks('"SubagentStop": [{"matcher": "‸"}]'), 'reader', '"reader"'],
      [SETTINGS, hooks('"Stop": [{"hooks": [{"type": "http", "u‸"}]}]'), 'url', '"url"'],
      [SETTINGS, hooks('"Stop": [{"hooks": [{"async": ‸}]}]'), 'true', '"async": true'],
      [
        SETTINGS,
        hooks('"Stop": [{"hooks": [{"command": "$CL‸"}]}]'),
        'CLAUDE_PROJECT_DIR',
        '"$CLAUDE_PROJECT_DIR"',
      ],
    ]) {
      it(`completes ${label} in ${JSON.stringify(marked)}`, async () => {
        const item = (await server.askAt('completion', name, marked)).find((each) => each.label === label);
        assert.ok(server.edited(name, [item.textEdit]).includes(result));
      });
    }

    it('offers nothing in prose, or in the rest of the settings', async () => {
      assert.deepEqual(await server.askAt('completion', SKILL, `${front('description: A.')}mo‸`), []);
      assert.deepEqual(await server.askAt('completion', SKILL, front('description: >\n  mo‸')), []);
      assert.deepEqual(await server.askAt('completion', SETTINGS, '{"permissions": {"‸"}}'), []);
    });

    for (const [name, marked, expected] of [
      [SKILL, front('cont‸ext: fork'), /subagent/],
      [SKILL, front('agent: rea‸der'), /^Reads \*only\*\.$/],
      [SKILL, front('model: ha‸iku'), /model/],
      [SETTINGS, hooks('"Pre‸ToolUse": []'), /^Before a tool call/],
      [SETTINGS, hooks('"PreToolUse": [{"matcher": "Edit|Ba‸sh"}]'), /shell command/],
    ]) {
      it(`explains ${JSON.stringify(marked)}`, async () => {
        const { contents } = await server.askAt('hover', name, marked);
        assert.equal(contents.kind, 'plaintext');
        assert.match(contents.value, expected);
      });
    }

    it('goes from a skill to its agent, and from a command to its script', async () => {
      assert.equal((await server.askAt('definition', SKILL, front('agent: rea‸der'))).uri, server.uri(AGENT));
      assert.equal(
        (await server.askAt('definition', SETTINGS, FILES[SETTINGS].replace('guard', 'gu‸ard'))).uri,
        server.uri('guard'),
      );
    });
  });

  describe('code lenses', () => {
    const lensesOf = async (name, text) => {
      await server.type(name, text);
      return server.ask('codeLens', name);
    };
    const titlesOf = async (name, text) =>
      (await lensesOf(name, text)).map(({ command }) => command.title.replace(/~\d+/g, '~N'));

    it('give the state, cost, relations and actions of skills, agents and hooks', async () => {
      await start(new Sandbox(FILES));
      assert.deepEqual(await titlesOf(SKILL), [
        'healthy',
        '~N tokens always, ~N when used',
        'offered, vague description',
        'Runs in reader',
        'What fires?',
        'Disable',
      ]);
      assert.deepEqual(await titlesOf(AGENT), [
        'healthy',
        '~N tokens always, ~N when used',
        'Used by /look',
        'What fires?',
        'Disable',
      ]);
      assert.deepEqual(await titlesOf(SETTINGS), ['healthy', 'What fires?', 'Run this hook', 'Disable']);
      const hidden = await titlesOf(
        SKILL,
        front('description: Looks.\nversion: 2.0.0\ndisable-model-invocation: true'),
      );
      assert.deepEqual(hidden.slice(0, 3), [
        'healthy 2.0.0',
        '~N tokens when used',
        'not offered: user-only',
      ]);
      assert.equal((await titlesOf(SKILL, `\n${FILES[SKILL]}`))[0], 'broken');
    });

    it('offer Update, Compare and Reset for a component', async () => {
      await start(await installed());
      sandbox.edit(PRE_HOOK, (text) => `${text.replace(/version \S+/, 'version 0.0.1')}// Mine.\n`);
      const lenses = (await lensesOf(SETTINGS)).filter(
        ({ command }) => command.arguments?.[0].row.id === 'pre-tool-use',
      );
      assert.deepEqual(
        lenses.map(({ command }) => command.title),
        ['Update', 'Compare', 'Reset', 'What fires?', 'Run this hook', 'Disable'],
      );
    });

    it("only inform in an editor without Tackle's commands", async () => {
      await start(new Sandbox(FILES), {});
      assert.deepEqual(
        (await lensesOf(SKILL)).map(({ command }) => command.command),
        ['', '', '', ''],
      );
    });
  });
});
