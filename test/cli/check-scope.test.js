import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { jsonOf, SETTINGS, stateOf } from '../support/installed.js';
import { markdown } from '../support/inventory.js';
import { Sandbox } from '../support/sandbox.js';

const SHARED = '.agents/skills/ship/SKILL.md';
const NAMELESS = { [SHARED]: markdown('description: Ships.') };
const [CODEX, GEMINI] = [{ '.codex/config.toml': '' }, { '.gemini/settings.json': {} }];

async function verdictOf(sandbox, ...args) {
  const { code, stdout } = await sandbox.tackle('check', ...args, '--format', 'json');
  return [code, ...JSON.parse(stdout).findings.map(({ severity, hosts }) => `${severity} ${hosts}`)];
}

describe('tackle check, on a skill that two hosts read', () => {
  const cases = [
    ['only notes the verdict of a host that is not used', CODEX, [0, 'info gemini'], 'healthy'],
    ['fails for a host that is used', { ...CODEX, ...GEMINI }, [1, 'error gemini'], 'broken'],
    ['warns where nothing tells which is used', {}, [0, 'warning gemini'], 'suspect'],
  ];
  for (const [title, hosts, verdict, state] of cases)
    it(title, async () => {
      const sandbox = new Sandbox({ ...NAMELESS, ...hosts });
      assert.deepEqual([await verdictOf(sandbox), await stateOf(sandbox, 'ship')], [verdict, state]);
    });

  it('fails for what holds for every reader', async () => {
    assert.deepEqual(await verdictOf(new Sandbox({ [SHARED]: 'Ship.' })), [1, 'error codex,gemini']);
  });

  it('judges a package by the hosts of the repository', async () => {
    const sandbox = new Sandbox({ [`api/${SHARED}`]: NAMELESS[SHARED], ...GEMINI });
    assert.deepEqual(await verdictOf(sandbox), [1, 'error gemini']);
  });

  it('fails where Codex passes over a linked SKILL.md', async () => {
    const sandbox = new Sandbox({
      'ship.md': markdown('name: ship\ndescription: Ships.'),
      '.agents/skills/ship/notes': '',
      ...CODEX,
    });
    symlinkSync('../../../ship.md', sandbox.path(SHARED));
    assert.deepEqual(await verdictOf(sandbox), [1, 'error codex']);
  });
});

describe('tackle check, in a package of a repository', () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox({
      '.claude/agents/critic.md': markdown('name: critic\ndescription: Finds faults.'),
      [`app/${SETTINGS}`]: {},
      'app/.claude/skills/review/SKILL.md': markdown('description: Reviews.\ncontext: fork\nagent: critic'),
    });
    sandbox.git('init');
  });

  it("finds an agent at the repository's root", async () => {
    assert.deepEqual([await verdictOf(sandbox), await verdictOf(sandbox, 'app')], [[0], [0]]);
    assert.equal(await stateOf(sandbox, 'review', { cwd: 'app' }), 'healthy');
  });

  it("gives SARIF's paths from the root, and leaves the root's own faults out", async () => {
    sandbox.write({ 'app/.claude/agents/a.md': 'A.', '.claude/agents/b.md': 'B.' });
    const { runs } = JSON.parse((await sandbox.tackle('check', 'app', '--format', 'sarif')).stdout);
    const paths = runs[0].results.map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
    assert.deepEqual(paths, ['app/.claude/agents/a.md']);
    assert.equal((await jsonOf(sandbox, 'check app')).findings[0].file, '.claude/agents/a.md');
  });
});

describe('tackle check --strict', () => {
  it('fails for a warning, and not for a note', async () => {
    assert.deepEqual(await verdictOf(new Sandbox(NAMELESS), '--strict'), [1, 'warning gemini']);
    assert.deepEqual(await verdictOf(new Sandbox({ ...NAMELESS, ...CODEX }), '--strict'), [0, 'info gemini']);
  });
});
