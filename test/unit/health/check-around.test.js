import assert from 'node:assert/strict';
import { Disk } from '../../../src/platform/disk.ts';
import { projectRelative } from '../../../src/platform/paths.ts';
import { inventoryAround } from '../../../src/health/check/around.ts';
import { Sandbox } from '../../support/sandbox.js';

const definition = (name) => `---\nname: ${name}\ndescription: Does ${name}.\n---\nText.\n`;

const GROUPS = {
  'a project, with the user': [
    '.claude/skills/a/SKILL.md',
    '.agents/skills/z/SKILL.md',
    '~/.claude/agents/b.md',
  ],
  'a plugin': ['plugins/p/skills/a/SKILL.md', 'plugins/p/agents/b.md'],
  'a translation': ['docs/ja/skills/a/SKILL.md', 'docs/ja/agents/b.md'],
  'skills in any folder': ['skills/web/a/SKILL.md', 'skills/web/b/SKILL.md'],
};
const UNSERVED = ['README.md', 'templates/codex/skills/a/SKILL.md', 'node_modules/x/skills/a/SKILL.md'];

describe('the inventory around a file', () => {
  const names = [...Object.values(GROUPS).flat(), ...UNSERVED];
  const sandbox = new Sandbox({
    ...Object.fromEntries(names.map((name) => [name, definition('a')])),
    'plugins/p/.claude-plugin/plugin.json': { name: 'p' },
  });
  const around = (name, disk = new Disk()) =>
    inventoryAround({ project: sandbox.project, environment: sandbox.environment, disk }, sandbox.path(name));

  for (const [title, group] of Object.entries(GROUPS)) {
    it(`is that of ${title}`, () => {
      for (const name of group) {
        const paths = around(name).files.map(({ source }) => source.path);
        assert.deepEqual([...new Set(paths)].sort(), group.map((each) => sandbox.path(each)).sort());
      }
    });
  }

  it('is none for a file that Tackle does not serve', () => {
    for (const name of [...UNSERVED, '~/elsewhere/a/SKILL.md']) assert.equal(around(name), undefined, name);
  });

  it('is found without a look into other parts of the repository', () => {
    const listed = new Set();
    const disk = new (class extends Disk {
      list(folder) {
        listed.add(projectRelative(sandbox.project, folder));
        return super.list(folder);
      }
    })();
    around('docs/ja/skills/a/SKILL.md', disk);
    assert.deepEqual([listed.has('docs/ja'), listed.has('plugins')], [true, false]);
  });
});
