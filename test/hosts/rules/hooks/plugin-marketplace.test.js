import assert from 'node:assert/strict';
import { claudeCommand } from '../../../support/claude.js';
import { Sandbox } from '../../../support/sandbox.js';

const FILE = '.claude-plugin/marketplace.json';
const PLUGINS = { 'p/.claude-plugin/plugin.json': { name: 'p' }, 'q/skills/.keep': '', 'notes.md': '' };
const SOUND = { name: 'm', owner: { name: 'o' }, plugins: [{ name: 'q', source: './q' }] };

const remote = (source, keys) => ({ source: { source, ...keys } });
/** An entry that the host rejects, and its twin. */
const ENTRIES = [
  [{ name: undefined }, {}],
  [{ name: 'é' }, { name: 'A_b.c' }],
  [{ name: 'claude-tools' }, { name: 'tools-for-claude' }],
  [{ name: 'my-official-claude' }, { name: 'claudette' }],
  [{ source: undefined }, { source: '.' }],
  [{ source: 'q' }, { source: './q/' }],
  [{ source: './p/../q' }, { source: './' }],
  [{ source: 'https://example.com/a/b' }, remote('url', { url: 'https://example.com/a/b' })],
  [remote('github'), remote('github', { repo: 'a/b', ref: 'main' })],
  [remote('github', { repo: 'a/b', sha: 'abc' }), remote('github', { repo: 'a/b', sha: 'a'.repeat(40) })],
  [remote('git', { url: 'a' }), remote('npm', { package: 'a' })],
  ['../a', 'a'].map((path) => remote('git-subdir', { url: 'a', path })),
  ['http', 'https'].map((scheme) => remote('archive', { url: `${scheme}://example.com/a.zip` })),
  [{ author: 'a' }, { author: { name: 'a' } }],
  [{ tags: 'a' }, { tags: ['a'], category: 'a', later: 1 }],
  [{ agents: './a' }, { agents: ['./a.md'] }],
  [{ mcpServers: { a: {} } }, { mcpServers: { a: { command: 'a' } } }],
  [false, true].map((strict) => ({ source: './p', strict, skills: ['./'] })),
];

async function findingsOn(sandbox) {
  const { findings } = JSON.parse((await sandbox.tackle('check', '--format', 'json')).stdout);
  return findings.filter(({ rule }) => rule === 'plugin-marketplace');
}

/** The entries that each program names. Each has a line of its own. */
async function faultedAmong(plugins, top) {
  const head = JSON.stringify({ ...SOUND, ...top, plugins: undefined }).slice(0, -1);
  const lines = plugins.map((entry) => JSON.stringify(entry)).join(',\n');
  const sandbox = new Sandbox({ ...PLUGINS, [FILE]: `${head}, "plugins": [\n${lines}]}` });
  const { manifest } = JSON.parse(
    (await claudeCommand(sandbox, ['plugin', 'validate', '--json', '.'])).stdout,
  );
  const distinct = (indexes) => [...new Set(indexes)].sort((a, b) => a - b);
  return {
    host: distinct(manifest.errors.map(({ path }) => Number(/\d+/.exec(path) ?? -1))),
    tackle: distinct((await findingsOn(sandbox)).map(({ line }) => line - 2)),
  };
}

describe('plugin-marketplace, on Claude Code', () => {
  const numbered = (entries) =>
    entries.map((entry, index) => ({ name: `n${index}`, source: './q', ...entry }));

  it('faults the entries that validate rejects, and not their twins', async () => {
    const bad = ENTRIES.map((_, index) => 2 * index);
    assert.deepEqual(await faultedAmong(numbered(ENTRIES.flat())), { host: bad, tackle: bad });
  });

  it('takes a bare name below a pluginRoot', async () => {
    const entries = numbered([{ source: 'q' }, { source: 'q/skills' }]);
    assert.deepEqual(await faultedAmong(entries, { metadata: { pluginRoot: './' } }), {
      host: [1],
      tackle: [1],
    });
  });

  it('faults a name that is used twice, and a rename that leads nowhere', async () => {
    const twice = await faultedAmong([...SOUND.plugins, ...SOUND.plugins]);
    assert.deepEqual(twice, { host: [0, 1], tackle: [1] });
    assert.deepEqual(await faultedAmong([], { renames: { a: 'b' } }), { host: [-1], tackle: [-1] });
    assert.deepEqual(await faultedAmong([], { renames: { a: 'b', b: null } }), { host: [], tackle: [] });
  });

  for (const [name, fault] of Object.entries({
    'a sound marketplace': undefined,
    'no owner': { owner: undefined },
    'a name with a space': { name: 'm m' },
    'a name that the host keeps': { name: 'inline' },
    'a folder that does not exist': { plugins: [{ name: 'q', source: './absent' }] },
    'a path to hooks': { plugins: [{ name: 'q', source: './q', hooks: './hooks.json' }] },
  }))
    it(`${fault ? 'gets no working plugin from' : 'installs from'} ${name}`, async () => {
      const sandbox = new Sandbox({ ...PLUGINS, [FILE]: { ...SOUND, ...fault } });
      await claudeCommand(sandbox, ['plugin', 'marketplace', 'add', './']);
      await claudeCommand(sandbox, ['plugin', 'install', 'q']);
      const listed = JSON.parse((await claudeCommand(sandbox, ['plugin', 'list', '--json'])).stdout);
      assert.deepEqual(
        [
          listed.some(({ id, errors }) => id.startsWith('q@') && !errors),
          (await findingsOn(sandbox)).map(({ severity }) => severity),
        ],
        fault ? [false, ['error']] : [true, []],
      );
    });
});
