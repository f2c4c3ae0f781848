import assert from 'node:assert/strict';
import fc from 'fast-check';
import { describe, it } from 'mocha';
import { parseTestFile } from '../../../../src/analysis/hook-tests/cases.ts';
import { appendCase, scenarioToSave } from '../../../../src/analysis/hook-tests/save.ts';
import { HOSTS } from '../../../../src/hosts/index.ts';
import { textAfter } from '../../../../src/platform/file-change.ts';
import { inventoryIn } from '../../../support/inventory.js';
import { Sandbox } from '../../../support/sandbox.js';

const TOKEN = ['ghp', 'R8x2LmQ7vT4kW9zB3nC6yH1dF5gJ0sA2eU7p'].join('_');
const SAVED = '.tackle/tests/saved.yaml';

describe('a payload that is saved as a test', () => {
  const sandbox = new Sandbox();
  const inventory = inventoryIn(sandbox);
  function saved(payload, { host = HOSTS.claude, event, context = inventory } = {}) {
    const whole = {
      session_id: 's',
      cwd: sandbox.project,
      transcript_path: sandbox.path('~/t.jsonl'),
      hook_event_name: event ?? 'PreToolUse',
      ...payload,
    };
    const text = textAfter(appendCase(context, host, scenarioToSave(context, host, whole, event), 'block'));
    const { cases, faults } = parseTestFile({ path: SAVED, text });
    assert.deepEqual(faults, []);
    return { ...cases.at(-1), text };
  }
  const command = (text) => saved({ tool_name: 'Bash', tool_input: { command: text } }).call.argument;

  it("keeps a file's path from the project's top, and none of its content", () => {
    const write = saved({
      tool_name: 'Write',
      tool_input: { file_path: sandbox.path('src/a.js'), content: 'private' },
    });
    assert.equal(
      write.text,
      '- name: block for Write(src/a.js)\n  call: Write(src/a.js)\n  expect: block\n  hosts:\n    - claude\n',
    );
    const patch = `*** Begin Patch\n*** Add File: ${sandbox.path('.env')}\n+private\n*** End Patch`;
    const { text } = saved(
      { tool_name: 'apply_patch', tool_input: { command: patch } },
      { host: HOSTS.codex },
    );
    assert.match(text, /call: apply_patch\(\.env\)/);
    assert.doesNotMatch(text, /private/);
  });

  it('keeps a command, less its secrets, here-documents and the paths of this machine', () => {
    assert.equal(command(`GH_TOKEN=${TOKEN} gh pr merge`), 'GH_TOKEN=[redacted] gh pr merge');
    assert.equal(command("cat > .env <<'EOF'\nprivate\nEOF"), "cat > .env <<'EOF'\nEOF");
    assert.equal(
      command(`cp "${sandbox.path('a')}" ${sandbox.path('~/b')} /srv/client/c`),
      'cp "./a" ~/b ../outside/c',
    );
    for (const kept of ['rm -rf /', './run.sh', 'curl https://example.com/a/b 2>/dev/null', "sed 's/a/b/' x"])
      assert.equal(command(kept), kept);
  });

  it('leaves out what a command prints into a file', () => {
    for (const [written, kept] of [
      ['echo -n "private" >> .env', 'echo -n ... >> .env'],
      ["printf 'private' | tee a", 'printf ... | tee a'],
      ['cat > a <<< "private"', 'cat > a <<< ...'],
      ['bash -c "cat > a <<EOF\nprivate\nEOF"', 'bash -c "cat > a <<EOF\nEOF"'],
      ['echo rm -rf a | sh'],
      ['echo "$(rm -rf a)" > b'],
    ])
      assert.equal(command(written), kept ?? written);
  });

  it('finds a path wherever it stands', () => {
    for (const [written, kept] of [
      ['PATH=/srv/a/x:/srv/b/y make', 'PATH=../outside/x:../outside/y make'],
      ['cc -I/srv/a/x `/srv/a/y`', 'cc -I../outside/x `../outside/y`'],
      ['type c:\\Users\\a\\x \\\\host\\share\\y', 'type ../outside/x ../outside/y'],
      [`cd ${sandbox.path('src').replace(' ', '\\ ')}`, 'cd ./src'],
    ])
      assert.equal(command(written), kept);
  });

  it('knows a field in any spelling', () => {
    const input = { path: 'a', edits: [{ oldText: 'private', new_str: 'private' }], fileContent: 'private' };
    assert.deepEqual(saved({ tool_name: 'mcp__files__edit', tool_input: input }).payload, {
      tool_input: { path: 'a', edits: [{}] },
    });
    const stop = { sessionId: 'private', transcriptPath: sandbox.path('~/private'), stop_hook_active: true };
    assert.deepEqual(saved(stop, { host: HOSTS.copilot, event: 'agentStop' }).payload, {
      stop_hook_active: true,
    });
  });

  it("keeps the short fields of other tools, and what sets an event apart from the host's sample", () => {
    const input = {
      table: 'users',
      limit: 3,
      password: 'c0rrect-H0rse-9',
      content: 'private',
      rows: [{ note: 'a\nb' }],
    };
    assert.deepEqual(saved({ tool_name: 'mcp__db__drop', tool_input: input }).payload, {
      tool_input: { table: 'users', limit: 3, password: '[redacted]', rows: [{}] },
    });
    const stop = { stop_hook_active: true, permission_mode: 'default', last_assistant_message: 'private' };
    assert.deepEqual(saved(stop, { event: 'Stop' }).payload, { stop_hook_active: true });
  });

  it('is read back as the same call, whatever it holds', () => {
    const line = fc.string({ unit: fc.constantFrom(...'ab ()#:\'"\n-[$\\é'), minLength: 1 });
    fc.assert(
      fc.property(line, (text) => assert.equal(command(text), text)),
      { seed: 1, numRuns: 100 },
    );
  });

  it("goes after the user's own text, and into no file that it would break", () => {
    const mine = '# Mine\r\n- {call: Bash(ls), expect: proceed}';
    const onto = (text) =>
      saved(
        { tool_name: 'Bash', tool_input: { command: 'x' } },
        { context: inventoryIn(new Sandbox({ [SAVED]: text })) },
      );
    assert.ok(onto(mine).text.startsWith(`${mine}\r\n\r\n- name: block for Bash(x)\r\n`));
    assert.throws(() => onto('a: b\n'), /cannot be added/);
  });
});
