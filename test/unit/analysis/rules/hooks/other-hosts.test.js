// How the rules that all hosts share differ on Codex and Gemini.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { entry, inventoryIn } from '../../../../support/inventory.js';
import '../../../../support/properties.js';
import { findingsIn } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';
import { about, verdicts } from './fixtures.js';

/** A `timeout` is written as it is given, so that it can hold marks. */
const table =
  (file, usual) =>
  (line, { event = usual, ...keys } = {}) => ({
    [file]: JSON.stringify({ hooks: { [event]: [entry(line, keys)] } }).replace(
      /("timeout":)"(.*?)"/,
      '$1$2',
    ),
  });
const codex = table('.codex/hooks.json', 'PreToolUse');
const gemini = table('.gemini/settings.json', 'BeforeTool');
const toml = (lines) => ({ '.codex/config.toml': `[[hooks.PreToolUse]]\n${lines}\n` });
const HANDLER = '[[hooks.PreToolUse.hooks]]\ntype = "command"\n';

describe('the hook rules on other hosts', () => {
  it("translate another host's events and tools", () => {
    const under = (key) => ({ '.gemini/settings.json': `{"hooks": {${key}: [{"hooks": [{}]}]}}` });
    about('hook-event').fixes(under('⟦"Stop"⟧'), under('"AfterAgent"'));
    const { fixes, reports, accepts } = about('matcher-unmatched');
    fixes(gemini('true', { matcher: '⟦Bash⟧' }), gemini('true', { matcher: 'run_shell_command' }));
    fixes(codex('true', { matcher: '⟦Bash, Edit⟧' }), codex('true', { matcher: 'Bash|Edit' }));
    reports('error', /knows in .*\. Write/, codex('true', { matcher: '⟦Bash | Edit⟧' }));
    accepts(gemini('true', { matcher: 'shell|mcp_db' }), codex('true', { matcher: 'Edit|Write|MultiEdit' }));
  });

  it("know each host's unit and limit of time", () => {
    const { fixes, reports, accepts } = about('hook-timeout');
    fixes(gemini('true', { timeout: '⟦30⟧' }), gemini('true', { timeout: 30000 }));
    accepts(gemini('true', { timeout: 5000 }));
    reports('error', /after 10 ms/, {
      ...gemini('bash h.sh', { timeout: '⟦10⟧' }),
      'h.sh': 'python3 -c pass',
    });
    reports('warning', /after 10 ms/, { ...gemini('bash h.sh', { timeout: '⟦10⟧' }), 'h.sh': 'touch a' });
    reports('warning', /too high.*after 3 seconds/, codex('true', { event: 'SessionEnd', timeout: '⟦10⟧' }));
  });

  it('say that a failure blocks on Gemini alone', () => {
    const { reports } = about('program-missing');
    reports('error', /exits with 127, so it also blocks every call/, gemini('⟦no-such-program⟧'));
    reports('error', /PATH\. Install it/, codex('⟦no-such-program⟧'));
  });

  it("warn of Claude's way to block on Gemini", () => {
    const files = {
      ...gemini('sh a.sh'),
      'a.sh': 'echo \'{"hookSpecificOutput": {"permissionDecision": "deny"}}\'\n',
    };
    assert.deepEqual(verdicts(new Sandbox(files)), ['hook-cannot-block: warning']);
  });

  it('warn of a timeout of 0, and know that Codex takes no 5.0', () => {
    const { reports } = about('hook-timeout');
    reports('warning', /at once/, gemini('true', { timeout: '⟦0⟧' }));
    reports('warning', /after 1 second/, codex('true', { timeout: '⟦0⟧' }));
    const { fixes, accepts } = about('hook-shape');
    const timed = (timeout) => toml(`${HANDLER}command = "true"\ntimeout = ${timeout}`);
    fixes(codex('true', { timeout: '⟦5.0⟧' }), codex('true', { timeout: 5 }));
    fixes(timed('⟦1e1⟧'), timed('10'));
    accepts(timed('0x1e'), gemini('true', { timeout: '5000.0' }));
  });

  it('warn of a block or an answer that the host ignores', () => {
    const says = (answer) => `echo '${JSON.stringify(answer)}'`;
    const inner = (keys) => says({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...keys } });
    const script = (code) => ({ ...codex('node a.cjs'), 'a.cjs': code });
    const cases = [
      [codex('grep -q rm && exit 2'), 'hook-cannot-block'],
      [codex('echo No; exit 2'), 'hook-cannot-block'],
      [script('console.log("No");\nprocess.exit(2);'), 'hook-cannot-block'],
      [gemini('exit 2'), 'hook-cannot-block'],
      [codex(inner({ permissionDecision: 'ask', permissionDecisionReason: 'Sure?' })), 'hook-cannot-block'],
      [codex(says({ decision: 'deny', reason: 'No' })), 'hook-cannot-block'],
      [codex(says({ decision: 'block', reason: 'No', code: 1 })), 'hook-cannot-block'],
      [gemini(inner({ additionalContext: 'Mind' })), 'output-unread'],
      [codex('echo No >&2; exit 2')],
      [codex('git diff --check || exit 2')],
      [script('console.error("No");\nprocess.exit(2);')],
      [gemini('echo No; exit 2')],
      [codex(inner({ additionalContext: 'Mind' }))],
      [gemini(says({ decision: 'deny', reason: 'No', code: 1 }))],
    ];
    for (const [files, rule] of cases) {
      const found = verdicts(new Sandbox(files)).filter((each) => !each.startsWith('script-relative'));
      assert.deepEqual(found, rule ? [`${rule}: warning`] : [], JSON.stringify(files));
    }
  });

  it('refuse UTF-16, and stray bytes on Codex alone', () => {
    const found = (encoding, mark = '') =>
      findingsIn(
        new Sandbox({
          '.codex/config.toml': Buffer.from(`${mark}# é`, encoding),
          '.gemini/settings.json': Buffer.from(`${mark}{} // é`, encoding),
        }),
      ).map(({ file, message }) => `${file.host.id}: ${/it is (.*?)\./.exec(message)[1]}`);
    assert.deepEqual(found('utf16le', '\ufeff'), ['codex: saved as UTF-16', 'gemini: saved as UTF-16']);
    assert.deepEqual(found('latin1'), ['codex: not valid UTF-8']);
    assert.deepEqual(found('utf8'), []);
  });

  it('keep their ranges among comments, and delete none', () => {
    const hook = JSON.stringify(entry('true'));
    const text = `// é\r\n{ /* a */ "hooks": { "AfterAgent": [${hook}, // Again\n${hook.replace('"true"', '⟦"true"⟧')}] } }`;
    const { findings } = about('hook-duplicate').reports('warning', /copy/, {
      '.gemini/settings.json': text,
    });
    assert.deepEqual(findings[0].fixes, []);
  });

  it('keep TOML valid when they fix it', () => {
    const { fixes } = about('variable-unset');
    for (const quote of ['"', "'", '"""', "'''"]) {
      const file = (start) => toml(`${HANDLER}command = ${quote}sh ${start}/a.sh${quote}`);
      fixes(file('⟦$CLAUDE_PROJECT_DIR⟧'), file('$(git rev-parse --show-toplevel)'));
    }
    const [slip] = findingsIn(
      new Sandbox({ '.codex/config.toml': `[[hooks.PreToolUse]]\n${HANDLER}`.replaceAll('Use', 'use') }),
    );
    assert.deepEqual([slip.rule, slip.fixes], ['hook-event', []]);
  });

  it('follow a command that climbs to its script', () => {
    const climb =
      'until [ -f h/x.cjs ]; do [ -n "$(git rev-parse --show-prefix 2>/dev/null)" ] && cd -P .. || exit 0; done';
    for (const start of [
      'command -v node >/dev/null || exit 0; exec node h/x.cjs',
      'node h/x.cjs codex 2>/dev/null || true',
    ]) {
      const line = `sh -c '${climb}; ${start}'`;
      const sandbox = new Sandbox({ ...codex(line), ...gemini(line), 'h/x.cjs': '' });
      assert.deepEqual(
        inventoryIn(sandbox).files.map(({ hooks }) => hooks[0].script),
        Array(2).fill(sandbox.path('h/x.cjs')),
      );
      assert.deepEqual(verdicts(sandbox), []);
    }
  });

  it('give findings within the file, whatever is cut out of it', () => {
    const sandbox = new Sandbox();
    const samples = [
      codex('"$A/b" || exit 2', { matcher: '(?i)a{1}', timeout: 5 }),
      gemini('x=1; "$GEMINI_CWD/${x:-a}"', { matcher: 'a|b' }),
      toml(`matcher = 'Read'\n${HANDLER}command = """a"""\n[agents.a]\nconfig_file = "agents/a.toml"`),
      { '.agents/skills/a/SKILL.md': '---\nname: a\ndescription: "b\nc"\nmetadata:\n  d: [e]: f\n---\n' },
      { '.gemini/agents/a.md': '---\nname: a\ndescription: b\ntools:\n  - glob\n---\n' },
    ].flatMap(Object.entries);
    fc.assert(
      fc.property(fc.constantFrom(...samples), fc.nat(150), fc.nat(12), ([name, text], start, length) => {
        sandbox.write({ [name]: text.slice(0, start) + text.slice(start + length) });
        for (const { span, file } of findingsIn(sandbox))
          assert.ok(span.start <= span.end && span.start <= file.source.text.length);
      }),
    );
  });
});
