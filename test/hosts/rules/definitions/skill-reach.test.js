import { describe, it } from 'mocha';
import { AGENT, SKILL, agent, skill } from '../../../unit/analysis/rules/definitions/fixtures.js';
import { delegateTo, listed, prove, textOf } from './prove.js';

const hidden = (...lines) => `${skill('disable-model-invocation: true', ...lines)}Mind the gap.`;
const reachesModel = ({ requests }) => requests.some((request) => textOf(request).includes('Mind the gap.'));
const outcome = { severities: ['warning'], observe: reachesModel, before: false, after: true };

describe('skills that Claude Code never uses', () => {
  it('skill-preload: starts the agent without it', () =>
    prove('skill-preload', {
      files: { [AGENT]: agent('skills: review'), [SKILL]: hidden() },
      options: delegateTo('critic'),
      ...outcome,
    }));

  it('skill-unreachable: lets not even the user start it', () =>
    prove('skill-unreachable', {
      files: { [SKILL]: hidden('user-invocable: false') },
      options: { prompt: '/review' },
      ...outcome,
    }));

  it('skill-unseen: does not read the shared folder', () =>
    prove('skill-unseen', {
      files: { '~/.agents/skills/review/SKILL.md': skill('name: review'), '.claude/settings.json': {} },
      severities: ['warning'],
      mend: { [`~/${SKILL}`]: skill() },
      observe: listed('review'),
      before: [null],
      after: ['Reviews code'],
    }));
});
