import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, it } from 'mocha';
import { projectRelative } from '../../../../src/platform/paths.ts';
import { Sandbox } from '../../../support/sandbox.js';
import {
  AGENT,
  agent,
  agentAt,
  inventoryOf,
  markdown,
  plugin,
  SKILL,
  skill,
} from '../rules/definitions/fixtures.js';

/** The names of what is found, and the problems of what cannot be read. `links` maps each link to its target. */
function discovered(files, links = {}) {
  const sandbox = new Sandbox(files);
  for (const [name, target] of Object.entries(links)) {
    mkdirSync(dirname(sandbox.path(name)), { recursive: true });
    symlinkSync(target, sandbox.path(name));
  }
  const inventory = inventoryOf(sandbox);
  return [
    ...inventory.files
      .filter(({ kind }) => kind !== 'settings')
      .map(({ name, misplaced }) => (misplaced ? `${name} (${misplaced})` : name)),
    ...inventory.unreadable.map(
      ({ path, problem }) => `${projectRelative(sandbox.project, path)} ${problem}`,
    ),
  ];
}

describe('discover', () => {
  it('names a skill by its folder, a command by its path and an agent by its frontmatter', () => {
    const files = {
      [SKILL]: skill('name: other'),
      '.claude/commands/git/sync.md': 'Sync.',
      [agentAt('team/judge')]: agent(),
    };
    assert.deepEqual(discovered(files), ['review', 'git:sync', 'critic']);
  });

  it("puts the plugin and the subfolder before the name of a plugin's agent", () => {
    assert.deepEqual(discovered(plugin({ 'agents/bare.md': 'Work.', 'agents/team/judge.md': agent() })), [
      'kit:bare',
      'kit:team:critic',
    ]);
  });

  it('takes a folder of commands with a SKILL.md for one skill', () => {
    assert.deepEqual(
      discovered({ '.claude/commands/tidy/SKILL.md': skill(), '.claude/commands/tidy/guide.md': 'Guide.' }),
      ['tidy'],
    );
  });

  it('leaves out what was never meant as an agent', () => {
    const notes = {
      [agentAt('README')]: markdown('title: Agents'),
      [agentAt('_template')]: 'Fill in.',
      [agentAt('shared/style')]: 'Be brief.',
    };
    assert.deepEqual(discovered({ ...notes, [agentAt('bare')]: 'Work.' }), ['bare']);
  });

  it('finds skills that the host will miss', () => {
    const files = {
      '.claude/skills/a/a.md': skill(),
      '.claude/skills/b/Skill.md.txt': skill(),
      '.claude/skills/SKILL.md': skill('name: c'),
      '.claude/skills/team/d/SKILL.md': skill(),
    };
    assert.deepEqual(discovered(files), ['c (loose)', 'a (name)', 'b (name)', 'd (depth)']);
  });

  it('does not miss a skill that a link brings into place', () => {
    const files = { '.claude/skills/team/a/SKILL.md': skill(), 'shared/b/SKILL.md': skill() };
    assert.deepEqual(
      discovered(files, { '.claude/skills/a': 'team/a', '.claude/skills/c': '../../shared/b' }),
      ['a', 'c'],
    );
  });

  it('reports links that dangle or loop, and still finds the rest', () => {
    const links = {
      '.claude/skills/circle': 'circle',
      '.claude/skills/gone/SKILL.md': 'nowhere',
      '.claude/skills/here': '.',
      '.claude/commands': 'nowhere',
      '.claude/agents/up': '..',
      '.claude/agents/.#critic.md': 'an editor lock',
    };
    assert.deepEqual(discovered({ [SKILL]: skill(), [AGENT]: agent() }, links), [
      'review',
      'critic',
      '.claude/skills/circle is a link that leads nowhere, or in a circle',
      '.claude/skills/gone/SKILL.md is a link that leads nowhere, or in a circle',
      '.claude/skills/here is a link to a folder that holds it',
      '.claude/commands is a link that leads nowhere, or in a circle',
      '.claude/agents/up is a link to a folder that holds it',
    ]);
  });
});
