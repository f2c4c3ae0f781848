import assert from 'node:assert/strict';
import { readFileSync, statSync, symlinkSync } from 'node:fs';
import { copyToHost, hostsToCopyTo } from '../../../../src/setup/authoring/copy/index.ts';
import { HOSTS } from '../../../../src/hosts/index.ts';
import { inventoryIn, markdown, tomlAgent } from '../../../support/inventory.js';
import { applyFix } from '../../../support/rules.js';
import { executable, Sandbox } from '../../../support/sandbox.js';

const SKILL = '.claude/skills/notes/SKILL.md';
const agent = (more) => ({ '.claude/agents/a.md': markdown(`name: a\ndescription: Does it.\n${more}`) });

/** Copies the first of `files`. */
function copy(files, host, prepare = () => {}) {
  const sandbox = new Sandbox(files);
  prepare(sandbox);
  const inventory = inventoryIn(sandbox);
  const file = inventory.files.find(({ source }) => source.path === sandbox.path(Object.keys(files)[0]));
  const result = copyToHost(inventory, { file }, HOSTS[host]);
  applyFix(result);
  return { ...result, sandbox, text: readFileSync(result.open, 'utf8') };
}

describe('copying a skill', () => {
  it('takes its folder along, and says what stays behind', () => {
    const bytes = Buffer.from([0, 255, 13, 10]);
    const keys = 'description: Notes.\nwhen_to_use: On release.\nversion: 2\nmodel: opus';
    const { sandbox, text, lost, widened } = copy(
      {
        [SKILL]: markdown(keys, 'Run ${CLAUDE_SKILL_DIR}/bin/go on $ARGUMENTS.').replaceAll('\n', '\r\n'),
        '.claude/skills/notes/bin/go': executable('#!/bin/sh\n'),
        '.claude/skills/notes/logo.png': bytes,
        '~/private': 'Mine.',
      },
      'gemini',
      (box) => symlinkSync(box.path('~/private'), box.path('.claude/skills/notes/link')),
    );
    assert.equal(
      text,
      markdown(
        'name: notes\ndescription: Notes. - On release.\nversion: 2',
        '\nRun .agents/skills/notes/bin/go on $ARGUMENTS.',
      ),
    );
    assert.deepEqual(readFileSync(sandbox.path('.agents/skills/notes/logo.png')), bytes);
    assert.ok(statSync(sandbox.path('.agents/skills/notes/bin/go')).mode & 0o100);
    assert.equal(sandbox.has('.agents/skills/notes/link'), false);
    assert.match(lost.join(' '), /left out: model\..*\$ARGUMENTS.*notes\/link/);
    assert.deepEqual(widened, []);
  });

  it('keeps it user-only where the host can, and says so where it cannot', () => {
    const files = {
      [SKILL]: markdown('description: Notes.\ndisable-model-invocation: yes'),
      '.claude/skills/notes/agents/openai.yaml': '# Ours\ninterface:\n  display_name: Notes\n',
    };
    const { sandbox, widened } = copy(files, 'codex');
    const policy = sandbox.read('.codex/skills/notes/agents/openai.yaml');
    assert.match(policy, /^# Ours\ninterface:[^]*allow_implicit_invocation: false/);
    assert.deepEqual(widened, []);
    assert.match(copy(files, 'gemini').widened[0], /cannot hide a skill/);
    const back = {
      '.codex/skills/n/SKILL.md': markdown('description: Notes.'),
      '.codex/skills/n/agents/openai.yaml': policy,
    };
    assert.match(copy(back, 'claude').text, /disable-model-invocation: true/);
  });

  it('does not bring to life what the old host ignored', () => {
    const skill = markdown('name: n\ndescription: Notes.\nallowed-tools: Bash', 'See !`git log`.');
    const { text, widened } = copy({ '.agents/skills/n/SKILL.md': skill }, 'claude');
    assert.doesNotMatch(text, /allowed-tools/);
    assert.match(widened[0], /runs the !`commands`/);
  });

  it('says what the new host will fill in, and that a disabled skill comes on', () => {
    const plain = markdown('name: n\ndescription: Notes.', "Run awk '{print $1}'.");
    assert.deepEqual(copy({ '.agents/skills/n/SKILL.md': plain }, 'claude').lost, [
      'Claude Code fills in $0, $1 and so on in the text.',
    ]);
    const off = { [SKILL]: plain, '.claude/settings.json': { skillOverrides: { notes: 'off' } } };
    assert.deepEqual(copy(off, 'codex').widened, ['It is switched off in Claude Code, but the copy is on.']);
  });

  it('stays out of the shared folder where a host would then have it twice', () => {
    const { sandbox, open } = copy(
      { '~/.gemini/skills/n/SKILL.md': markdown('name: n\ndescription: Notes.') },
      'codex',
    );
    assert.equal(open, sandbox.path('~/.codex/skills/n/SKILL.md'));
  });

  it('replaces nothing', () => {
    for (const other of ['.agents/skills/notes/README', '~/.codex/skills/notes/SKILL.md'])
      assert.throws(
        () =>
          copy(
            { [SKILL]: markdown('description: Notes.'), [other]: markdown('description: Other.') },
            'codex',
          ),
        /is in the way/,
      );
  });
});

describe('copying an agent', () => {
  it('never gives it a tool that it had only in part, or not at all', () => {
    const partial = copy(agent('tools: Read, Bash(git diff:*), mcp__db__query\nmaxTurns: 4'), 'gemini');
    assert.match(partial.text, /tools: \["read_file"\]\nmax_turns: 4/);
    assert.match(partial.lost[0], /Bash\(git diff:\*\), mcp__db__query/);
    for (const limit of ['disallowedTools: Write, Edit, Bash(rm:*)', 'permissionMode: plan'])
      assert.match(
        copy(agent(limit), 'gemini').text,
        /tools: \["read_file","grep_search",(?!.*(shell|replace|write_file))/,
      );
  });

  it('says how the copy can do more', () => {
    const { widened, text } = copy(agent('tools: Read\nhooks: {}'), 'codex');
    assert.match(widened.join(' '), /cannot limit an agent's tools.*hooks is left out/);
    assert.match(text, /sandbox_mode = "read-only"/);
    assert.match(
      copy({ '.codex/agents/a.toml': tomlAgent('a', 'web_search = "disabled"') }, 'gemini').widened[0],
      /web_search/,
    );
    assert.deepEqual(copy(agent('color: red'), 'codex').widened, []);
  });

  it('refuses one whose limits are in doubt', () => {
    assert.throws(() => copy(agent('allowed-tools: Read'), 'gemini'), /Fix line 4/);
    assert.throws(() => copy(agent('tools: mcp__db__query'), 'gemini'), /none of this agent's tools/);
  });

  it('is offered for the hosts that do not read the file', () => {
    const inventory = inventoryIn(
      new Sandbox({
        ...agent(''),
        '.agents/skills/n/SKILL.md': markdown('description: N.'),
        '.gemini/agents/b.md': 'Broken.',
      }),
    );
    assert.deepEqual(
      inventory.files.map((file) => hostsToCopyTo(inventory, { file }).map(({ id }) => id)),
      [['codex', 'gemini', 'copilot'], ['claude', 'copilot'], ['claude', 'copilot'], []],
    );
  });
});
