import assert from 'node:assert/strict';
import { about, SETTINGS, verdicts, withPlugin } from './fixtures.js';

describe('settings-syntax', () => {
  const { reports, accepts, fixes } = about('settings-syntax');

  it('says that all hooks are off', () => {
    const { findings } = reports('error', /all its hooks are off: a comma is missing/, {
      [SETTINGS]: '{ "a": 1 ⟦"b"⟧: 2 }',
    });
    assert.equal(findings[0].hooks, undefined);
    assert.deepEqual(findings[0].fixes, []);
  });

  it('reports a root that is no object', () => {
    reports('error', /one object/, { [SETTINGS]: '⟦[]⟧' });
  });

  it('accepts an empty file, a byte order mark and slashes in a string', () => {
    accepts({ [SETTINGS]: '' }, { [SETTINGS]: '\ufeff{}' }, { [SETTINGS]: '{ "a": "//,}" }' });
  });

  it("reports a byte order mark in a plugin's file", () => {
    assert.deepEqual(verdicts(withPlugin({ 'hooks/hooks.json': '\ufeff{ "hooks": {} }' })), [
      'settings-syntax: error',
    ]);
  });

  it('removes all trailing commas, and keeps the mark and the line ends', () => {
    const fix = fixes(
      { [SETTINGS]: '\ufeff{\r\n    "a": [1⟦,⟧],\r\n}\r\n' },
      { [SETTINGS]: '\ufeff{\r\n    "a": [1]\r\n}\r\n' },
    );
    assert.ok(!fix.needsReview);
  });

  it('removes comments only when a person agrees', () => {
    const fix = fixes(
      { [SETTINGS]: '{\r\n  ⟦// why⟧\r\n  /* x */"a": 1, // b\r\n}' },
      { [SETTINGS]: '{\r\n  "a": 1\r\n}' },
    );
    assert.ok(fix.needsReview);
  });

  it("reports a plugin's manifest that is no JSON object", () => {
    const of = (manifest) =>
      verdicts(withPlugin({ '.claude-plugin/plugin.json': manifest, 'a.json': { hooks: {} } }));
    for (const bad of ['{ "name": "p", }', '[]', '']) assert.deepEqual(of(bad), ['settings-syntax: error']);
    for (const sound of ['\ufeff{ "name": "p", "hooks": {} }', { name: 'p', hooks: ['./a.json'] }])
      assert.deepEqual(of(sound), []);
  });

  it("does not blame the host for Tackle's own limit", () => {
    reports('warning', /not checked/, { [SETTINGS]: `⟦{⟧ "a": ${'['.repeat(200)}${']'.repeat(200)} }` });
  });
});
