import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import { agentOf, shadowedBy, skillsUsing } from '../../../../../src/analysis/inventory/definitions.ts';
import { listingText } from '../../../../../src/analysis/inventory/listing.ts';
import { Sandbox } from '../../../../support/sandbox.js';
import { AGENT, agent, inventoryOf, SKILL, skill, skillAt } from './fixtures.js';

describe('look-ups between skills and agents', () => {
  let sandbox, inventory;
  const file = (name) => inventory.files.find(({ source }) => source.path === sandbox.path(name));

  before(() => {
    sandbox = new Sandbox({
      [SKILL]: skill('context: fork', 'agent: critic'),
      [skillAt('inline')]: skill('agent: critic'),
      [skillAt('planned')]: skill('context: fork', 'agent: Plan'),
      [AGENT]: agent(),
      [`~/${AGENT}`]: agent(),
      '.claude/settings.json': { skillOverrides: { planned: 'off' } },
    });
    inventory = inventoryOf(sandbox);
  });

  it("finds the file of a skill's agent, which a built-in one lacks", () => {
    assert.equal(agentOf(file(SKILL), inventory), file(AGENT));
    assert.equal(agentOf(file(skillAt('planned')), inventory), undefined);
  });

  it('counts only forked skills as users, and only of the agent that wins', () => {
    assert.deepEqual(
      skillsUsing(file(AGENT), inventory).map(({ name }) => name),
      ['review'],
    );
    assert.deepEqual(skillsUsing(file(`~/${AGENT}`), inventory), []);
  });

  it('tells the loser of two namesakes from the winner', () => {
    assert.equal(shadowedBy(file(`~/${AGENT}`), inventory), file(AGENT));
    assert.equal(shadowedBy(file(AGENT), inventory), undefined);
  });

  it('lists nothing for what is hidden or switched off', () => {
    const texts = [SKILL, `~/${AGENT}`, skillAt('planned')].map((name) => listingText(file(name), inventory));
    assert.deepEqual(texts, ['- review: Reviews code', undefined, undefined]);
  });
});
