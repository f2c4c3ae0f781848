import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { jsonOf, succeeds } from '../support/installed.js';
import { markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';
import { skillUse, transcriptOf } from '../support/transcript.js';

const skill = (name, keys = '', folder = '.claude/skills') => ({
  [`${folder}/${name}/SKILL.md`]: markdown(`name: ${name}\ndescription: Sorts the ${name} by date.\n${keys}`),
});
const skillsIn = async (sandbox, args = '') => (await jsonOf(sandbox, `skills ${args}`.trim())).skills;
const textOf = async (sandbox, ...args) => (await sandbox.tackle(...args)).stdout;

describe('tackle skills', () => {
  it('says what is offered, why not, what it costs and how often it was used', async () => {
    const sandbox = new Sandbox({ ...skill('notes'), ...skill('deploy', 'disable-model-invocation: true') });
    sandbox.write({ [transcriptOf(sandbox)]: skillUse(sandbox.project, 'notes', 'notes', 'deploy') });
    const why = 'User-only: disable-model-invocation hides it from the model, so only you can start it.';
    assert.deepEqual(
      (await skillsIn(sandbox)).map(({ name, hosts, offered, why, tokens, uses }) => ({
        name,
        hosts,
        offered,
        why,
        tokens,
        uses,
      })),
      [
        { name: 'deploy', hosts: ['claude'], offered: false, why, tokens: 0, uses: 1 },
        { name: 'notes', hosts: ['claude'], offered: true, why: null, tokens: 9, uses: 2 },
      ],
    );
    const text = await textOf(sandbox, 'skills');
    assert.match(text, /^deploy +user-only +~0 +1\nnotes +offered +~9 +2$/m);
    assert.match(text, /Claude Code offers 1 of 2 skills, for ~9 tokens in every request/);
    assert.match(await textOf(sandbox, 'status'), /healthy +skill +deploy +user-only, 1 use/);
  });

  it('tells of one skill on each host, with the namesake that it shadows', async () => {
    const sandbox = new Sandbox({
      ...skill('notes'),
      ...skill('notes', '', '~/.claude/skills'),
      '.codex/config.toml': '',
    });
    const text = await textOf(sandbox, 'skills', '/notes');
    assert.match(
      text,
      /Claude Code does not offer it\. Shadowed: Claude Code takes ~\/\.claude\/skills\/notes/,
    );
    assert.match(text, /Claude Code offers it to the model, for ~9 tokens/);
    assert.match(
      text,
      /Codex CLI does not read \.claude\/skills\. Link or copy the skill into \.agents\/skills/,
    );
    const { code, stderr } = await sandbox.tackle('skills', 'notess');
    assert.deepEqual([code, stderr], [2, 'tackle: There is no skill "notess" here. Did you mean "notes"?\n']);
  });

  it('gives advice that fits the host which offers the skill', async () => {
    const sandbox = new Sandbox({
      ...skill('notes'),
      ...skill('sql', '', '.agents/skills'),
      '.codex/config.toml': '',
    });
    assert.match(await textOf(sandbox, 'skills', 'notes'), /or say in its description when/);
    assert.match(await textOf(sandbox, 'skills', 'sql'), /or give it a name that says when/);
  });

  it('names the cause where the description is lost with the frontmatter', async () => {
    const text = `\ufeff${markdown('description: Sorts notes by date.')}`;
    const sandbox = new Sandbox({ '.claude/skills/notes/SKILL.md': Buffer.from(text, 'utf16le') });
    assert.match(await textOf(sandbox, 'skills', 'notes'), /no description: it is saved as UTF-16\./);
  });

  it('counts a skill as offered where one host offers it, and leaves out a host that has its own copy', async () => {
    const sandbox = new Sandbox({
      ...skill('notes'),
      ...skill('notes', '', '.agents/skills'),
      ...skill('deploy', 'disable-model-invocation: true', '.agents/skills'),
      '.codex/config.toml': '',
      '.github/copilot/settings.json': {},
    });
    const skills = await skillsIn(sandbox);
    assert.deepEqual(
      skills.map(({ name, offered, byHost }) => [
        name,
        offered,
        ...byHost.map(({ host, cause }) => `${host} ${cause}`),
      ]),
      [
        ['notes', true, 'claude null'],
        ['deploy', true, 'claude not-read', 'codex null', 'copilot user-only'],
        ['notes', true, 'codex null', 'copilot null'],
      ],
    );
    assert.match(await textOf(sandbox, 'status'), /deploy +user-only in Copilot/);
  });

  it('does not say of a host that it ignores a folder which Tackle has not judged for it', async () => {
    const sandbox = new Sandbox({ ...skill('notes'), '~/.copilot/settings.json': {} });
    const [{ byHost }] = await skillsIn(sandbox);
    assert.deepEqual(
      byHost.map(({ host }) => host),
      ['claude'],
    );
  });

  it("tells what a plugin's own skills would be once installed", async () => {
    const sandbox = new Sandbox({
      '.claude-plugin/plugin.json': { name: 'kit' },
      ...skill('notes', '', 'skills'),
    });
    const [{ name, offered, why, tokens, onceInstalled }] = await skillsIn(sandbox, 'notes');
    assert.deepEqual(
      [name, offered, tokens, onceInstalled],
      ['kit:notes', false, 0, { offered: true, why: null, tokens: 10 }],
    );
    assert.match(why, /^Not installed/);
  });

  it("lists the unused ones by cost, but not the user's that another project uses", async () => {
    const sandbox = new Sandbox({
      ...skill('a'),
      ...skill('longer-name'),
      ...skill('used'),
      ...skill('free', 'disable-model-invocation: true'),
      ...skill('elsewhere', '', '~/.claude/skills'),
      ...skill('nowhere', '', '~/.claude/skills'),
    });
    assert.match(
      await textOf(sandbox, 'skills', '--unused'),
      /5 skills.*No session of this project is on record/,
    );
    const other = `${sandbox.root}/other`;
    sandbox.write({
      [transcriptOf(sandbox)]: skillUse(sandbox.project, 'used'),
      [transcriptOf({ project: other })]: skillUse(other, 'elsewhere', 'a'),
    });
    const unused = async () => (await skillsIn(sandbox, '--unused')).map(({ id }) => id);
    assert.deepEqual(await unused(), ['longer-name', 'user:nowhere', 'a']);
    await sandbox.tackle('disable', 'user:nowhere');
    assert.deepEqual(await unused(), ['longer-name', 'a']);
  });

  it('does not add up what the unused ones cost on different hosts', async () => {
    const sandbox = new Sandbox({
      ...skill('notes'),
      ...skill('notes', '', '.agents/skills'),
      '.codex/config.toml': '',
    });
    const most = Math.max(...(await skillsIn(sandbox)).map(({ tokens }) => tokens));
    assert.match(
      await textOf(sandbox, 'skills', '--unused'),
      new RegExp(`2 skills, for ~${most} tokens in every request of C`),
    );
  });

  it("finds each host's copy of one of Tackle's own skills by its name", async () => {
    const sandbox = new Sandbox();
    await succeeds(sandbox.tackle('install', '--host', 'claude,codex', '--pack', 'tasks'));
    const copies = (await skillsIn(sandbox, 'tackle-tasks')).map(({ name, hosts, offered }) => [
      name,
      ...hosts,
      offered,
    ]);
    assert.deepEqual(copies, [
      ['tackle-tasks', 'claude', true],
      ['tackle-tasks', 'codex', true],
    ]);
  });

  it('reads a file with CRLF and a byte order mark as it does a clean one', async () => {
    const clean = { ...skill('notes'), ...skill('scoped', 'paths: src/**') };
    const saved = Object.entries(clean).map(([path, text]) => [
      path,
      `\ufeff${text.replaceAll('\n', '\r\n')}`,
    ]);
    assert.deepEqual(
      await skillsIn(new Sandbox(Object.fromEntries(saved))),
      await skillsIn(new Sandbox(clean)),
    );
  });
});
