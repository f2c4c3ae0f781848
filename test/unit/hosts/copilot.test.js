import assert from 'node:assert/strict';
import { copilotAdapter } from '../../../src/hosts/copilot/adapter.ts';
import { entry, healthIn, markdown } from '../../support/inventory.js';
import { applyFix, findingsIn } from '../../support/rules.js';
import { Sandbox } from '../../support/sandbox.js';

const IN_USE = { '.github/hooks/a.json': { hooks: {} } };
const CLAUDE = '.claude/settings.json';
const faultsIn = (sandbox) => findingsIn(sandbox).filter(({ severity }) => severity !== 'info');

describe("Copilot, on Claude Code's files", () => {
  it('finds no fault in what serves both, or is only for Claude Code', () => {
    const guard = `[ "$(jq -r .tool_name)" = Bash ] && { echo Blocked. >&2; exit 2; }; exit 0`;
    const hooks = {
      PreToolUse: [entry(guard, { matcher: 'Bash', statusMessage: 'Checking' })],
      PostToolUse: [entry('true', { matcher: 'Edit|Write|MultiEdit' })],
      PostCompact: [entry('true')],
      Stop: [entry('true', { matcher: '' })],
    };
    const skill = (hint) => markdown(`name: a\ndescription: A.\nargument-hint: ${hint}`);
    const copies = { '.claude/skills/a/SKILL.md': skill('[a]'), '.agents/skills/a/SKILL.md': skill('a') };
    const sandbox = new Sandbox({ ...IN_USE, [CLAUDE]: { hooks }, ...copies });
    assert.deepEqual(
      faultsIn(sandbox)
        .filter(({ rule }) => rule !== 'program-missing')
        .map(({ message }) => message),
      [],
    );
  });

  it('shows a hook that both run in one row', () => {
    const sandbox = new Sandbox({ ...IN_USE, [CLAUDE]: { hooks: { Stop: [entry('true')] } } });
    assert.deepEqual(
      healthIn(sandbox).rows.map(({ hosts }) => hosts),
      [['claude', 'copilot']],
    );
  });

  const PYTHON = 'import json, sys\nevent = json.load(sys.stdin)\nif ".env" in READ:\n    sys.exit(2)\n';
  const SHELL = 'case $(READ) in *.env) exit 2;; esac\n';
  for (const [name, code, read, either] of [
    [
      'sh a.sh',
      SHELL,
      "jq -r '.tool_input.file_path // empty'",
      "jq -r '(.tool_input.file_path // .tool_input.path) // empty'",
    ],
    ['sh a.sh', SHELL, 'jq -r .tool_input.file_path', "jq -r '(.tool_input.file_path // .tool_input.path)'"],
    [
      'python3 a.py',
      PYTHON,
      'event["tool_input"]["file_path"]',
      '(event["tool_input"].get("file_path") or event["tool_input"]["path"])',
    ],
    [
      'python3 a.py',
      PYTHON,
      "event.get('tool_input', {}).get('file_path', '')",
      "(event.get('tool_input', {}).get('file_path') or event.get('tool_input', {}).get('path', ''))",
    ],
  ])
    it(`rewrites ${read} to see the path on both`, () => {
      const file = name.split(' ')[1];
      const sandbox = new Sandbox({
        ...IN_USE,
        [CLAUDE]: { hooks: { PreToolUse: [entry(name, { matcher: 'Edit|Write' })] } },
        [file]: code.replace('READ', read).replaceAll('\n', file === 'a.py' ? '\r\n' : '\n'),
      });
      const found = () => faultsIn(sandbox).filter(({ rule }) => rule === 'input-field');
      applyFix(found()[0].fixes[0]);
      assert.equal(sandbox.read(file).replaceAll('\r', ''), code.replace('READ', either));
      assert.deepEqual(
        found().map(({ message }) => message),
        [],
      );
    });

  it("leaves an event alone that comes through Claude Code's settings", () => {
    const input = { hook_event_name: 'Stop', session_id: 's', timestamp: '' };
    assert.equal(copilotAdapter.read(input, { COPILOT_CLI: '1' }), undefined);
    assert.equal(copilotAdapter.read(input, { COPILOT_CLI: '1', COPILOT_HOOK_DIR: '.' }).event, 'Stop');
  });
});
