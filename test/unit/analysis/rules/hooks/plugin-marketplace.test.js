import assert from 'node:assert/strict';
import { withoutUser } from '../../../../../src/health/check/bundles.ts';
import { checkFolder } from '../../../../../src/health/check/check-folder.ts';
import { Disk } from '../../../../../src/platform/disk.ts';
import { applyFix } from '../../../../support/rules.js';
import { Sandbox } from '../../../../support/sandbox.js';

const FILE = '.claude-plugin/marketplace.json';
const offering = (source, keys) =>
  new Sandbox({
    [FILE]: { name: 'm', owner: { name: 'o' }, plugins: [{ name: 'p', source }], ...keys },
    'plugins/p/hooks/hooks.json': { hooks: {} },
    'plugins/p/skills/a/SKILL.md': '---\ndescription: Does a thing.\n---\n',
  });
const reportsIn = ({ project, environment }) =>
  checkFolder(withoutUser({ project, environment, disk: new Disk() }), project).reports;
const marked = (sandbox) =>
  reportsIn(sandbox).map(({ rule, source, span }) => [rule, source.text.slice(span.start, span.end)]);

describe('plugin-marketplace', () => {
  it('marks a source without ./, and mends it', () => {
    const sandbox = offering('plugins/p');
    assert.deepEqual(marked(sandbox), [['plugin-marketplace', '"plugins/p"']]);
    applyFix(reportsIn(sandbox)[0].fixes[0]);
    assert.deepEqual([marked(sandbox), sandbox.readJson(FILE).plugins[0].source], [[], './plugins/p']);
  });

  it('finds a bare name below the pluginRoot', () => {
    const metadata = { pluginRoot: './plugins' };
    assert.deepEqual(marked(offering('p', { metadata })), []);
    assert.deepEqual(marked(offering('q', { metadata })), [['plugin-marketplace', '"q"']]);
  });

  it('says what a syntax error costs', () => {
    const sandbox = offering('./plugins/p');
    sandbox.edit(FILE, (text) => `${text}}`);
    assert.match(reportsIn(sandbox)[0].message, /all its plugins are off/);
  });
});
