import assert from 'node:assert/strict';
import { healthIn } from '../../../../support/inventory.js';
import { about, SETTINGS } from './fixtures.js';

const { reports, accepts, fixes } = about('permission-rule');
const under = (list, rules, more = '') => ({
  [SETTINGS]: `{ "permissions": { "${list}": [${rules}] }${more} }`,
});

describe('permission-rule', () => {
  it('marks the rule that the host skips, and leaves the hooks beside it healthy', () => {
    const hooks = ', "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] }';
    const { sandbox } = reports(
      'error',
      /so the call is not denied/,
      under('deny', '"Read", ⟦"Bash(rm"⟧, ⟦5⟧', hooks),
    );
    const { rows, notices } = healthIn(sandbox);
    assert.deepEqual(
      rows.map(({ state }) => state),
      ['healthy'],
    );
    assert.deepEqual(
      notices.filter(({ kind }) => kind === 'file'),
      [],
    );
  });

  it('warns of a rule that never matches', () => {
    reports('warning', /never matches/, under('deny', '⟦"Write(.env)"⟧, ⟦"Bash (ls)"⟧'));
  });

  it('takes a * for tools only where it narrows', () => {
    reports('error', /allows nothing/, under('allow', '⟦"mcp__*"⟧, "mcp__a__*"'));
    accepts(under('deny', '"mcp__*"'));
  });

  it('writes a URL as its domain', () => {
    fixes(under('allow', '⟦"WebFetch(https://a.example/)"⟧'), under('allow', '"WebFetch(domain:a.example)"'));
  });
});
