import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { SETTINGS } from '../support/installed.js';
import { LanguageServer } from '../support/language-server.js';
import { Sandbox } from '../support/sandbox.js';
import { eventually } from '../support/wait.js';

const hooks = (command, event = 'PostToolUse', matcher = 'Bash') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] },
});
const starts = (program, name, ...rest) => hooks(`${program} "$CLAUDE_PROJECT_DIR/${name}"`, ...rest);
const READ = "const input = JSON.parse(require('fs').readFileSync(0, 'utf8'));\n";
const LOAD = 'import json, sys\ndata = json.load(sys.stdin)\n';

/** In each, `main` loads `library`, which reads the field FIELD. */
const LANGUAGES = {
  shell: {
    program: 'bash',
    main: ['h.sh', 'source "$(dirname "$0")/lib.sh"\nlog\n'],
    library: ['lib.sh', "log() {\n  jq -r '.FIELD' >> log\n}\n"],
  },
  Python: {
    program: 'python3',
    main: ['h.py', `${LOAD}from lib import log\nlog(data)\n`],
    library: ['lib.py', 'def log(data):\n    open("log", "a").write(str(data.get("FIELD")))\n'],
  },
  JavaScript: {
    program: 'node',
    main: ['h.cjs', `${READ}require('./lib.cjs').log(input);\n`],
    library: ['lib.cjs', "exports.log = (input) =>\n  require('fs').appendFileSync('log', input.FIELD);\n"],
  },
  TypeScript: {
    program: 'node',
    main: [
      'h.mts',
      "import fs from 'fs';\nimport { log } from './lib.mts';\nlog(JSON.parse(fs.readFileSync(0, 'utf8')) as object);\n",
    ],
    library: [
      'lib.mts',
      "import fs from 'fs';\nexport const log = (input: any): void => fs.appendFileSync('log', input.FIELD);\n",
    ],
  },
};

describe("tackle lsp, in a hook's script", () => {
  let sandbox, server;
  const start = async (files, options) =>
    (server = await LanguageServer.start((sandbox = new Sandbox(files)), options));
  const reports = (name, rules) => eventually(() => assert.deepEqual(server.rulesIn(name), rules));
  const lensesOf = async (name) => (await server.ask('codeLens', name)).map(({ command }) => command);
  const labelsAt = async (name, marked) =>
    ((await server.askAt('completion', name, marked)) ?? []).map(({ label }) => label);
  afterEach(() => server.stop());

  for (const [language, { program, main, library }] of Object.entries(LANGUAGES))
    it(`follows unsaved ${language} in a file that the script loads, with a fix and completion`, async () => {
      const [name, template] = library;
      const reading = (field) => template.replace('FIELD', field);
      await start({
        [SETTINGS]: starts(program, main[0]),
        [main[0]]: main[1],
        [name]: reading('tool_response'),
      });
      assert.deepEqual(await server.type(name), []);
      const [{ code, range }, ...others] = await server.type(name, reading('tool_result'));
      assert.deepEqual([code, range.start.line, others], ['input-field', 1, []]);
      assert.match(server.textAt(name, range), /^"?tool_result"?$/);
      assert.equal((await lensesOf(name))[0].title, 'PostToolUse(Bash): suspect, 1 warning');
      const [{ edit }] = await server.ask('codeAction', name, { range, context: { diagnostics: [] } });
      assert.equal(server.edited(name, edit.documentChanges[0].edits), reading('tool_response'));
      assert.ok((await labelsAt(name, reading('tool_‸'))).includes('tool_response'));
    });

  it('reports a closed script once, on its own line, and follows its hook', async () => {
    const settings = starts('bash', 'h.sh');
    await start({
      [SETTINGS]: settings,
      '.claude/settings.local.json': hooks(`${settings.hooks.PostToolUse[0].hooks[0].command} again`),
      'h.sh': 'jq -r .tool_input.file_path >> log\n',
    });
    await reports('h.sh', ['input-field']);
    assert.deepEqual(server.rulesIn(SETTINGS), []);
    sandbox.write({ '.claude/settings.local.json': {} });
    await server.type(SETTINGS, JSON.stringify(starts('bash', 'h.sh', 'PostToolUse', 'Write')));
    await reports('h.sh', []);
  });

  it('follows a script with CRLF and a byte order mark that its hook gets to through a link', async () => {
    const [name, text] = [
      'tools/h.py',
      `${LOAD}print(data["FIELD"], file=open("log", "a"))\n`.replaceAll('\n', '\r\n'),
    ];
    const files = new Sandbox({ [SETTINGS]: starts('python3', 'linked/h.py'), [name]: '\ufeffpass\r\n' });
    symlinkSync('tools', files.path('linked'));
    server = await LanguageServer.start(files);
    const [{ range }] = await server.type(name, text.replace('FIELD', 'tool_result'));
    const [{ edit }] = await server.ask('codeAction', name, { range, context: { diagnostics: [] } });
    const [{ textDocument, edits }] = edit.documentChanges;
    assert.equal(textDocument.uri, server.uri(name));
    assert.equal(server.edited(name, edits), text.replace('FIELD', 'tool_response'));
  });

  it('puts an error on the command too', async () => {
    await start({ [SETTINGS]: starts('python3', 'h.py'), 'h.py': 'pass\n' });
    await server.type('h.py', 'pass\nprint "a"\n');
    await reports('h.py', ['script-syntax']);
    await reports(SETTINGS, ['script-syntax']);
  });

  it('passes over a script until a hook runs it', async () => {
    await start({ [SETTINGS]: {}, 'h.sh': 'true\n' });
    void server.type('h.sh', 'jq -r .tool_result >> log\n');
    assert.equal(await server.ask('codeLens', 'h.sh'), null);
    await server.type(SETTINGS, JSON.stringify(starts('bash', 'h.sh')));
    await reports('h.sh', ['input-field']);
  });

  it("serves the script of a plugin in its own repository, and the user's own", async () => {
    const script = 'jq -r .tool_result >> log\n';
    await start({
      'kit/.claude-plugin/plugin.json': { name: 'kit' },
      'kit/hooks/hooks.json': hooks('bash "${CLAUDE_PLUGIN_ROOT}/scripts/h.sh"'),
      'kit/scripts/h.sh': script,
      '~/.claude/settings.json': hooks('bash ~/h.sh'),
      '~/h.sh': script,
    });
    for (const name of ['kit/scripts/h.sh', '~/h.sh'])
      assert.match((await server.type(name))[0].message, /sends no tool_result/);
  });

  it('has the lenses of its hook, of which the first leads there', async () => {
    await start({ [SETTINGS]: starts('bash', 'h.sh'), 'h.sh': 'date >> log\n' });
    await server.type('h.sh');
    const lenses = await lensesOf('h.sh');
    assert.deepEqual(
      lenses.map(({ title }) => title),
      ['PostToolUse(Bash): healthy', 'What fires?', 'Run this hook', 'Disable'],
    );
    assert.equal(lenses[0].arguments[0].location.file, sandbox.path(SETTINGS));
  });

  it("completes the fields of the matcher's tools, also on a line that is half typed", async () => {
    const groups = Object.values(LANGUAGES).flatMap(
      ({ program, main }) => starts(program, main[0], 'PreToolUse', 'Write').hooks.PreToolUse,
    );
    const scripts = Object.values(LANGUAGES).map(({ main }) => [main[0], '\n']);
    await start({ [SETTINGS]: { hooks: { PreToolUse: groups } }, ...Object.fromEntries(scripts) });
    for (const [name, marked] of [
      ['h.sh', 'input=$(cat)\npath=$(echo "$input" | jq -r \'.tool_input.‸ // empty\')\n'],
      ['h.sh', "path=$(jq -r '.tool_input | .fi‸\necho\n"],
      ['h.sh', 'if [[ -n "$(jq -r .tool_input.‸\n'],
      ['h.py', `${LOAD}given = data.get("tool_input", {})\r\ngiven.get('‸')\r\n`],
      ['h.py', `${LOAD}if data["tool_input"]["‸"]\n`],
      ['h.cjs', `${READ}const { content, ‸ } = input.tool_input;\n`],
      ['h.cjs', `${READ}if (input?.tool_input?.‸\n`],
    ])
      assert.deepEqual(await labelsAt(name, marked), ['content', 'file_path'], marked);
    for (const [name, marked] of [
      ['h.sh', "jq -r '.‸' package.json\n"],
      ['h.py', `${LOAD}data.‸\n`],
      ['h.cjs', `${READ}input.tool_response.‸\n`],
      ['h.cjs', `${READ}process.‸\n`],
    ])
      assert.deepEqual(await labelsAt(name, marked), [], marked);
  });

  it("completes another host's own fields", async () => {
    await start({
      '.gemini/settings.json': hooks('bash h.sh', 'AfterTool', 'run_shell_command'),
      'h.sh': '\n',
    });
    assert.ok((await labelsAt('h.sh', 'jq .tool_response.‸')).includes('llmContent'));
  });
});
