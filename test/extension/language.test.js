import assert from 'node:assert/strict';
import { SETTINGS } from '../support/installed.js';
import { eventually } from '../support/wait.js';
import { ask, click, emptyWorkspace, report, shown, vscode, workspace } from './workspace.js';

const SKILL = '.claude/skills/look/SKILL.md';
const AGENT = '.claude/agents/reader.md';
const FORKED = '---\ndescription: Looks.\ncontext: fork\nagent: reader\nallowed-tools: Read\n---\nLook.\n';
const HOOKS = 'hooks:\n  PreToolUse:\n    - hooks:\n        - type: command\n          command: exit 0\n';

const uriOf = (name) => vscode.Uri.file(workspace.path(name));
const open = (name) => vscode.window.showTextDocument(uriOf(name));

function problemsAre(name, rules) {
  return eventually(() => {
    const diagnostics = vscode.languages.getDiagnostics(uriOf(name));
    assert.deepEqual(
      diagnostics.map(({ code }) => code),
      rules,
    );
    return diagnostics;
  });
}

describe('the language server, in the editor', () => {
  beforeEach(async () => {
    await emptyWorkspace();
    workspace.write({ [SKILL]: FORKED, [AGENT]: '---\nname: reader\ndescription: Reads.\n---\nRead.\n' });
  });

  it("reports as the user types, with none of the editor's own false warnings", async () => {
    const editor = await open(SKILL);
    assert.equal(editor.document.languageId, 'markdown');
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    await problemsAre(SKILL, ['frontmatter-fence']);
    await vscode.commands.executeCommand('undo');
    await problemsAre(SKILL, []);
  });

  it("moves a forked skill's hooks to its agent, after which they fire", async () => {
    workspace.write({
      [SKILL]: FORKED.replace('allowed', `${HOOKS}allowed`),
      '~/.claude.json': { projects: { [workspace.project]: { hasTrustDialogAccepted: true } } },
    });
    await open(SKILL);
    const [{ range }] = await problemsAre(SKILL, ['fork-hooks']);
    await click(uriOf(SKILL), 'What fires?');
    assert.doesNotMatch(report('What fires'), /reader\.md/);

    const [{ edit }] = await ask('CodeAction', uriOf(SKILL), range, 'quickfix');
    await vscode.workspace.applyEdit(edit);
    for (const name of [SKILL, AGENT]) await (await open(name)).document.save();
    await problemsAre(SKILL, []);
    assert.equal(workspace.read(SKILL), FORKED);
    await click(uriOf(SKILL), 'What fires?');
    await eventually(() => assert.match(report('What fires'), /\.claude\/agents\/reader\.md:\d+/));
  });

  it("follows a lens to the skill's agent", async () => {
    await open(SKILL);
    await click(uriOf(SKILL), 'Runs in reader');
    assert.equal(vscode.window.activeTextEditor.document.uri.fsPath, workspace.path(AGENT));
  });

  it("switches anyone's skill and hook off and on from their lenses", async () => {
    workspace.write({
      [SETTINGS]: { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'date >> log' }] }] } },
    });
    const before = workspace.read(SETTINGS);
    for (const [file, row] of [
      [SKILL, 'look'],
      [SETTINGS, 'date'],
    ]) {
      await open(file);
      await click(uriOf(file), 'Disable');
      await shown(row, 'disabled');
      await click(uriOf(file), 'Enable');
      await shown(row, 'healthy');
    }
    assert.equal(workspace.read(SETTINGS), before);
  });

  it('runs a hook on a payload that the user edits, and gives the verdict', async () => {
    const command = 'if grep -q forbidden; then echo No. >&2; exit 2; fi';
    workspace.write({
      [SETTINGS]: { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } },
    });
    await open(SETTINGS);
    await click(uriOf(SETTINGS), 'Run this hook');
    assert.match(report('Hook result'), /Exit code 0/);

    const editor = vscode.window.activeTextEditor;
    const { document } = editor;
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 1), '"forbidden": 1,'));
    await click(document.uri, 'Run with this payload');
    await eventually(() => assert.match(report('Hook result'), /Exit code 2[^]*block[^]*No\./));
    await click(document.uri, 'Reset payload');
    assert.equal(JSON.parse(document.getText()).forbidden, undefined);
  });
});
